#include "core/os/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

Error too_large(const std::string& name, std::size_t limit) {
  const bool whole_mebibytes = limit % (1U << 20U) == 0;
  return {.message =
              text::format("larger than the limit of {} {}", whole_mebibytes ? limit >> 20U : limit,
                           whole_mebibytes ? "MiB" : "bytes"),
          .hint = "Split it into smaller documents.",
          .file = name};
}

/// Makes a rename durable. Some file systems cannot, and the data is safe without it.
void flush_folder(const std::string& folder) {
  const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (opened.is_open()) flush_to_disk(opened.number());
}

/// The descriptor that a name such as `/dev/stdout` stands for. Behind it may be a socket, which
/// cannot be opened, or a log, which must not be replaced.
std::optional<int> descriptor_named(std::string_view path) {
  constexpr std::string_view folder = "/dev/fd/";
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (!path.starts_with(folder)) return std::nullopt;
  int number = 0;
  const char* const last = path.data() + path.size();
  const auto [end, problem] = std::from_chars(path.data() + folder.size(), last, number);
  return problem == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

}  // namespace

Result<Descriptor> open_for_reading(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return system_error("read", path);
  return file;
}

Result<std::string> read_all(int descriptor, const std::string& name, std::size_t limit) {
  struct stat status {};
  const bool regular = ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const auto size = regular ? static_cast<std::size_t>(status.st_size) : 0;
  if (size > limit) return too_large(name, limit);

  constexpr std::size_t pipe_capacity = 64 << 10;
  constexpr std::size_t first_guess = 4 << 10;
  std::string bytes;
  bytes.reserve(size != 0 ? size + 1 : first_guess);
  for (;;) {
    const std::size_t room = bytes.capacity() - bytes.size();
    const std::size_t most = room == 0   ? pipe_capacity
                             : size != 0 ? room
                                         : std::min(room, pipe_capacity);
    const long count = read_some(descriptor, bytes, most);
    if (count < 0) return system_error("read", name);
    if (count == 0) return bytes;
    if (bytes.size() > limit) return too_large(name, limit);
  }
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const Descriptor file = TRY(open_for_reading(path));
  return read_all(file.number(), path, limit);
}

Result<Tail> read_tail(const std::string& path, std::size_t offset, std::size_t most) {
  const std::optional<std::size_t> size = regular_file_size(path, Links::follow);
  if (!size) return Error{.message = "not a regular file", .file = path};
  const std::size_t start = std::max(offset <= *size ? offset : 0, *size - std::min(*size, most));
  Tail tail{std::string(*size - start, '\0'), *size};
  if (tail.bytes.empty()) return tail;
  const Descriptor file = TRY(open_for_reading(path));
  const long count =
      ::pread(file.number(), tail.bytes.data(), tail.bytes.size(), static_cast<off_t>(start));
  if (count < 0) return system_error("read", path);
  tail.bytes.resize(static_cast<std::size_t>(count));
  return tail;
}

Status write_atomically(const std::string& path, std::string_view bytes,
                        const WriteOptions& options) {
  if (const std::optional<int> descriptor = descriptor_named(path); descriptor && options.overwrite)
    return write_all(*descriptor, bytes) ? Status() : system_error("write", path);
  struct stat old {};
  const bool replacing = ::stat(path.c_str(), &old) == 0;
  if (replacing && options.overwrite && !S_ISREG(old.st_mode)) {
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (stream.is_open() && write_all(stream.number(), bytes)) return {};
    return system_error("write", path);
  }

  const std::string target = real_path(path).value_or(path);
  const std::string folder = parent_of(target);
  const std::string draft = join(options.draft_folder.empty() ? folder : options.draft_folder,
                                 ".babelci-" + random_hex(6) + ".tmp");
  const std::optional<unsigned> mode =
      options.mode || !replacing ? options.mode : std::optional<unsigned>(old.st_mode & 07777U);
  const Descriptor file(
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode.value_or(0666)));
  if (!file.is_open()) return system_error("write", path);

  const bool written = (!mode || ::fchmod(file.number(), static_cast<mode_t>(*mode)) == 0) &&
                       write_all(file.number(), bytes) &&
                       (!options.flush || flush_to_disk(file.number()));
  // Unlike rename, link refuses to replace a file.
  const auto publish = options.overwrite ? ::rename : ::link;
  Status status;
  if (!written || publish(draft.c_str(), target.c_str()) != 0) status = system_error("write", path);
  ::unlink(draft.c_str());
  if (status && options.flush) flush_folder(folder);
  return status;
}

bool is_draft_name(std::string_view name) {
  return name.starts_with(".babelci-") && name.ends_with(".tmp");
}

std::optional<std::size_t> regular_file_size(const std::string& path, Links links) {
  struct stat status {};
  const int failed =
      links == Links::follow ? ::stat(path.c_str(), &status) : ::lstat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::size_t>(status.st_size);
}

bool is_same_file(const std::string& path, const std::string& other) {
  struct stat one {};
  struct stat two {};
  return ::stat(path.c_str(), &one) == 0 &&
         (other == "-" ? ::fstat(STDIN_FILENO, &two) : ::stat(other.c_str(), &two)) == 0 &&
         one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

Status append_line(const std::string& path, std::string_view line) {
  const Descriptor file(::open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!file.is_open()) return system_error("write", path);
  const Descriptor held = TRY(lock(path));
  const off_t size = ::lseek(file.number(), 0, SEEK_END);
  char last = '\n';
  const bool mid_line = size > 0 && ::pread(file.number(), &last, 1, size - 1) == 1 && last != '\n';
  if ((!mid_line || write_all(file.number(), "\n")) && write_all(file.number(), line)) return {};
  Error error = system_error("write", path);
  if (size >= 0 && ::ftruncate(file.number(), size) != 0) error.hint += " Remove its last line.";
  return error;
}

std::optional<std::int64_t> modified_ms(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec& time = status.st_mtimespec;
#else
  const timespec& time = status.st_mtim;
#endif
  return std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
}

Status remove_file(const std::string& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR)
    return system_error("remove", path);
  return {};
}

Result<Descriptor> lock(const std::string& path, Sharing sharing) {
  const int kind = sharing == Sharing::with_none ? LOCK_EX : LOCK_SH;
  constexpr int patience_ms = 30'000;
  constexpr int pause_ms = 2;
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return system_error("lock", path);
  for (const std::int64_t began = steady_ms(); steady_ms() - began < patience_ms;) {
    if (::flock(file.number(), kind | LOCK_NB) == 0) return file;
    if (errno != EWOULDBLOCK && errno != EINTR) return system_error("lock", path);
    sleep_ms(pause_ms);
  }
  return Error{
      text::format("cannot lock {}: another babelci has had the lock for 30 seconds", path),
      "Wait for that process or end it, then try again."};
}

}  // namespace babelci::os
