#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"

/// Paths are plain strings: <filesystem> costs a second of compile time in each file.
namespace babelci::os {

/// `name` inside `folder`. An absolute name stands alone, and so does any name inside ".".
std::string join(std::string_view folder, std::string_view name);
/// The folder that holds `path`, "." when it names none.
std::string parent_of(std::string_view path);
/// How to reach `path` from `folder`. Both are absolute.
std::string relative_to(const std::string& path, const std::string& folder);

bool exists(const std::string& path);
bool is_folder(const std::string& path);

/// Surely not there, as opposed to out of reach.
bool is_absent(const std::string& path);

/// What a symbolic link holds. Empty for anything else.
std::optional<std::string> link_target(const std::string& path);

/// The names in a folder, sorted. A folder that cannot be read has none.
std::vector<std::string> names_in(const std::string& folder);
/// Those of them that are folders, and not links to folders.
std::vector<std::string> folders_in(const std::string& folder);
/// Absolute and free of links, or empty when the path does not exist.
std::optional<std::string> real_path(const std::string& path);
/// As real_path, for a path whose last parts need not exist.
std::string resolve(const std::string& path);
Result<std::string> current_folder();
Status make_folders(const std::string& path);
/// As make_folders, and a last folder that is new is closed to other users.
Status make_private_folder(const std::string& path);
/// Removes a folder if it is empty, and so on upwards, short of `top`.
void remove_empty_folders(std::string folder, const std::string& top);

/// A new folder under the system's temporary one, removed with its contents on destruction.
class ScratchFolder {
 public:
  static Result<ScratchFolder> create();
  ScratchFolder(ScratchFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~ScratchFolder();
  const std::string& path() const { return path_; }

 private:
  explicit ScratchFolder(std::string path) : path_(std::move(path)) {}
  std::string path_;
};

}  // namespace babelci::os
