#include "core/os/path.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <filesystem>

#include "core/base/try.hpp"
#include "core/os/descriptor.hpp"
#include "core/os/system.hpp"

namespace babelci::os {

namespace fs = std::filesystem;

std::string join(std::string_view folder, std::string_view name) {
  if (name.starts_with('/') || folder.empty() || folder == ".") return std::string(name);
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string relative_to(const std::string& path, const std::string& folder) {
  return fs::path(path).lexically_normal().lexically_relative(folder).string();
}

bool exists(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0;
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_absent(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) != 0 && errno == ENOENT;
}

std::optional<std::string> link_target(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  const ssize_t size = ::readlink(path.c_str(), buffer.data(), buffer.size());
  if (size <= 0) return std::nullopt;
  return std::string(buffer.data(), static_cast<std::size_t>(size));
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  DIR* const stream = ::opendir(folder.c_str());
  if (stream == nullptr) return names;
  while (const dirent* const entry = ::readdir(stream)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  ::closedir(stream);
  std::sort(names.begin(), names.end());
  return names;
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  if (::realpath(path.c_str(), buffer.data()) == nullptr) return std::nullopt;
  return std::string(buffer.data());
}

std::string resolve(const std::string& path) {
  std::error_code problem;
  const fs::path absolute = fs::absolute(path, problem);
  const fs::path resolved = fs::weakly_canonical(absolute, problem);
  return (problem ? absolute.lexically_normal() : resolved).string();
}

Result<std::string> current_folder() {
  std::array<char, PATH_MAX> buffer;
  if (::getcwd(buffer.data(), buffer.size()) == nullptr) {
    return system_error("read", "the current folder");
  }
  return std::string(buffer.data());
}

std::vector<std::string> folders_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code problem;
  for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    std::error_code ignored;
    if (!entry->is_symlink(ignored) && entry->is_directory(ignored))
      names.push_back(entry->path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Status make_private_folder(const std::string& path) {
  if (is_folder(path)) return {};
  TRY(make_folders(parent_of(path)));
  if (::mkdir(path.c_str(), 0700) == 0 || is_folder(path)) return {};
  return system_error("create", path);
}

void remove_empty_folders(std::string folder, const std::string& top) {
  while (folder != top && ::rmdir(folder.c_str()) == 0) folder = parent_of(folder);
}

Status make_folders(const std::string& path) {
  std::error_code problem;
  fs::create_directories(path, problem);
  if (!problem) return {};
  errno = problem.value();
  return system_error("create", path);
}

Result<ScratchFolder> ScratchFolder::create() {
  std::string path = join(environment("TMPDIR").value_or("/tmp"), "babelci-XXXXXX");
  if (::mkdtemp(path.data()) == nullptr) return system_error("create", path);
  return ScratchFolder(resolve(path));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

}  // namespace babelci::os
