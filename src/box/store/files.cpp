#include "box/store/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/try.hpp"
#include "core/os/file.hpp"

namespace babelci::io {

std::optional<std::size_t> regular_file_size(const std::string& path, Links links) {
  struct stat status {};
  const int failed =
      links == Links::follow ? ::stat(path.c_str(), &status) : ::lstat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::size_t>(status.st_size);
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

bool input_is_terminal() { return ::isatty(STDIN_FILENO) == 1; }

}  // namespace babelci::io
