#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::shell {

/// The system refuses a longer one.
inline constexpr std::size_t longest_path = 4096;

/// What reading a command needs to know about files. Paths are absolute.
class Disk {
 public:
  enum class Kind { absent, file, folder };

  virtual ~Disk() = default;
  /// Follows links.
  virtual Kind kind(const std::string& path) const = 0;
  /// What a symbolic link holds.
  virtual std::optional<std::string> link(const std::string& path) const = 0;
  /// The names in a folder, sorted.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;
  /// Whether names in the place of `path` are the same in any case, as on a Mac.
  virtual bool ignores_case(const std::string& /*path*/) const { return false; }
  /// On such a disk, the last name of an existing path, where the folder spells it otherwise.
  virtual std::optional<std::string> stored_name(const std::string& /*path*/) const { return {}; }
};

std::string_view base_name(std::string_view path);
/// `path` as seen from `folder`. An absolute path stands alone.
std::string beneath(std::string_view folder, std::string_view path);
/// An absolute path without `.`, `..` and doubled slashes.
std::string normalise(std::string_view path);
/// A normal path with its last name as the disk spells it.
std::string as_stored(std::string path, const Disk& disk);
/// As `normalise`, in the disk's spelling and through every link, even one that dangles.
std::string resolve(std::string_view path, const Disk& disk);
/// The rest of a normal `path` inside `folder`: "" for the folder itself, empty when outside.
std::optional<std::string_view> inside(std::string_view folder, std::string_view path);

bool has_wildcard(std::string_view pattern);
/// A glob that matches only `text`.
std::string escape_glob(std::string_view text);
std::string unescape_glob(std::string_view pattern);
/// Whether the shell would match one name with one segment of a glob.
bool shell_matches(std::string_view pattern, std::string_view name);
/// The paths that an absolute glob names.
std::vector<std::string> expand_glob(std::string_view pattern, const Disk& disk);

}  // namespace babelci::shell
