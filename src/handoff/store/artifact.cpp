#include "handoff/store/artifact.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <functional>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

Result<std::string> confine(const std::string& root, const std::string& path) {
  const std::vector<std::string_view> parts = text::split(path, '/');
  const Error outside{text::format("{} is outside the project, so it was not read", path),
                      "List only files below the folder that holds .babel."};
  if (path.starts_with('/') || path.find('\0') != std::string::npos ||
      std::find(parts.begin(), parts.end(), "..") != parts.end()) {
    return outside;
  }
  const std::optional<std::string> real = os::real_path(os::join(root, path));
  if (!real) return os::system_error("read", path);
  if (!(*real + "/").starts_with(os::join(root, ""))) return outside;
  return *real;
}

Status read_chunks(const std::string& real, const std::string& name, os::Console& console,
                   const std::function<void(const std::string&)>& take) {
  constexpr std::uint64_t largest_chunk = 64 << 10;
  const os::Descriptor file = TRY(open_regular(real, name));
  struct stat status {};
  ::fstat(file.number(), &status);
  const auto size = static_cast<std::uint64_t>(status.st_size);
  std::string chunk;
  for (std::uint64_t done = 0;; chunk.clear()) {
    const long count = os::read_some(file.number(), chunk, std::min(largest_chunk, size + 1));
    if (count < 0) return os::system_error("read", name);
    if (count == 0) return {};
    done += chunk.size();
    take(chunk);
    console.progress(text::format("hashing: {} of {} MiB of {}", done >> 20U, size >> 20U, name));
  }
}

/// Whether the file's CRLF is this checkout's doing, and would be committed as LF.
bool git_converts_line_ends(const std::string& root, const std::string& path) {
  const os::Git git(root);
  std::string ends =
      git.ask({"ls-files", "--eol", "--cached", "--others", "--", ":(literal)" + path})
          .value_or("");
  ends.resize(std::min(ends.size(), ends.find('\t')));
  const auto says = [&](std::string_view words) { return ends.find(words) != std::string::npos; };
  if (ends.empty() || says("i/crlf") || says("i/mixed") || says("-text")) return false;
  if (says("attr/text")) return true;
  const std::string setting = git.ask({"config", "--get", "core.autocrlf"}).value_or("");
  return setting == "input" ||
         git.ask({"config", "--type=bool", "--get", "core.autocrlf"}) == "true";
}

}  // namespace

Result<os::Descriptor> open_regular(const std::string& path, const std::string& name) {
  const Error irregular{text::format("{} is not a regular file, so it was not read", name),
                        "Name a file, not a folder, a pipe or a device."};
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return os::system_error("read", name);
  if (!S_ISREG(status.st_mode)) return irregular;
  // It may be swapped for a pipe in between, so the open must not wait, and is checked again.
  os::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file.is_open() || ::fstat(file.number(), &status) != 0)
    return os::system_error("read", name);
  if (!S_ISREG(status.st_mode)) return irregular;
  return file;
}

Result<ArtifactDigests> hash_listed_file(const std::string& root, const std::string& path,
                                         os::Console& console) {
  const std::string real = TRY(confine(root, path));
  crypto::Sha256 raw;
  bool has_returns = false;
  bool is_binary = false;
  TRY(read_chunks(real, path, console, [&](const std::string& chunk) {
    raw.update(chunk);
    is_binary = is_binary || chunk.find('\0') != std::string::npos;
    has_returns = has_returns || (!is_binary && chunk.find('\r') != std::string::npos);
  }));
  ArtifactDigests digests{raw.finish().text()};
  digests.as_committed = digests.on_disk;
  if (!has_returns || is_binary || !git_converts_line_ends(root, path)) return digests;

  crypto::Sha256 converted;
  bool after_return = false;
  TRY(read_chunks(real, path, console, [&](const std::string& chunk) {
    std::string kept;
    for (const char c : chunk) {
      if (after_return && c != '\n') kept += '\r';
      after_return = c == '\r';
      if (!after_return) kept += c;
    }
    converted.update(kept);
  }));
  if (after_return) converted.update("\r");
  digests.as_committed = converted.finish().text();
  return digests;
}

}  // namespace babelci::app
