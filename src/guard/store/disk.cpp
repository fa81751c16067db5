#include "guard/store/disk.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/letter_case.hpp"
#include "core/os/path.hpp"
#include "guard/rules/path_match.hpp"
#include "guard/shell/options.hpp"

namespace babelci::app {
namespace {

/// Hides what running the evidence or the guard itself rewrites.
class WatchedDisk final : public shell::Disk {
 public:
  Kind kind(const std::string& path) const override { return disk_.kind(path); }
  std::optional<std::string> link(const std::string& path) const override {
    return disk_.link(path);
  }
  std::vector<std::string> list(const std::string& folder) const override {
    std::vector<std::string> names = disk_.list(folder);
    std::erase_if(names, [&](const std::string& name) {
      return shell::listed("__pycache__ .pytest_cache .mypy_cache .ruff_cache", name) ||
             (name == "state" && folder.ends_with("/.babel"));
    });
    return names;
  }

 private:
  RealDisk disk_;
};

Result<std::string> content_digest(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return "link:" + RealDisk().link(path).value_or("");
  }
  const os::Descriptor file = TRY(os::open_for_reading(path));
  crypto::Sha256 hash;
  for (std::string chunk;; chunk.clear()) {
    const long count = os::read_some(file.number(), chunk, 64 << 10);
    if (count < 0) return os::system_error("read", path);
    if (count == 0) return hash.finish().hex() + ((status.st_mode & S_IXUSR) != 0 ? "x" : "");
    hash.update(chunk);
  }
}

}  // namespace

shell::Disk::Kind RealDisk::kind(const std::string& path) const {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return Kind::absent;
  return S_ISDIR(status.st_mode) ? Kind::folder : Kind::file;
}

std::optional<std::string> RealDisk::link(const std::string& path) const {
  return os::link_target(path);
}

std::vector<std::string> RealDisk::list(const std::string& folder) const {
  return os::names_in(folder);
}

bool RealDisk::ignores_case(const std::string& path) const { return os::ignores_case(path); }

std::optional<std::string> RealDisk::stored_name(const std::string& path) const {
  return os::stored_name(path);
}

Result<FileDigests> watched_files(const std::vector<std::string>& globs,
                                  const shell::Surroundings& surroundings) {
  const WatchedDisk disk;
  std::vector<std::string> paths;
  Status readable;
  for (const std::string& glob : globs) {
    const guard::PathPattern pattern(glob, surroundings);
    const auto visit = [&](const std::string& path, bool is_folder) {
      if (is_folder && pattern.matches(path) && ::access(path.c_str(), R_OK | X_OK) != 0) {
        readable = os::system_error("read", path);
      }
      if (!is_folder && pattern.matches(path)) paths.push_back(path);
      return true;
    };
    const shell::Disk::Kind kind = disk.kind(pattern.base);
    if (kind != shell::Disk::Kind::absent) visit(pattern.base, kind == shell::Disk::Kind::folder);
    guard::walk_below(pattern.base, pattern, disk, visit);
  }
  TRY(readable);
  FileDigests files;
  for (const std::string& path : paths) {
    std::string& digest = files[std::string(shell::inside(surroundings.root, path).value_or(path))];
    if (digest.empty()) digest = TRY(content_digest(path));
  }
  return files;
}

std::string digest_of(const FileDigests& files) {
  crypto::Sha256 hash;
  for (const auto& [path, digest] : files) {
    hash.update({path.c_str(), path.size() + 1});
    hash.update({digest.c_str(), digest.size() + 1});
  }
  return hash.finish().text();
}

}  // namespace babelci::app
