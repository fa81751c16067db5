#include "handoff/store/artifact.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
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

Result<std::string> hash_artifact(const std::string& root, const std::string& path,
                                  const HashProgress& progress) {
  constexpr std::uint64_t largest_chunk = 64 << 10;
  const os::Descriptor file = TRY(open_regular(TRY(confine(root, path)), path));
  struct stat status {};
  ::fstat(file.number(), &status);
  const auto size = static_cast<std::uint64_t>(status.st_size);
  crypto::Sha256 hash;
  std::string chunk;
  for (std::uint64_t done = 0;; chunk.clear()) {
    const long count = os::read_some(file.number(), chunk, std::min(largest_chunk, size + 1));
    if (count < 0) return os::system_error("read", path);
    if (count == 0) return hash.finish().text();
    hash.update(chunk);
    done += chunk.size();
    if (progress) progress(done, size);
  }
}

}  // namespace babelci::app
