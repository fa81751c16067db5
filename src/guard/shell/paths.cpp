#include "guard/shell/paths.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::shell {
namespace {

/// Takes one segment onto a path that is kept without a final slash, the root as "".
void descend(std::string& path, std::string_view segment) {
  if (segment == "..") {
    if (!path.empty()) path.resize(path.rfind('/'));
  } else if (!segment.empty() && segment != ".") {
    path.append("/").append(segment);
  }
}

void follow(std::string& reached, std::string_view path, const Disk& disk, int& links_left) {
  if (path.starts_with('/')) reached.clear();
  for (const std::string_view segment : text::split(path, '/')) {
    descend(reached, segment);
    if (segment.empty() || links_left == 0 || reached.size() > longest_path) continue;
    reached = as_stored(std::move(reached), disk);
    if (const auto target = disk.link(reached)) {
      descend(reached, "..");
      follow(reached, *target, disk, --links_left);
    }
  }
}

}  // namespace

std::string_view base_name(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return path.substr(path.rfind('/') + 1);
}

std::string beneath(std::string_view folder, std::string_view path) {
  if (path.starts_with('/')) return std::string(path);
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(path);
}

std::string normalise(std::string_view path) {
  std::string normal;
  for (const std::string_view segment : text::split(path, '/')) descend(normal, segment);
  return normal.empty() ? "/" : normal;
}

std::string as_stored(std::string path, const Disk& disk) {
  if (const std::optional<std::string> name = disk.stored_name(path))
    path.replace(path.rfind('/') + 1, std::string::npos, *name);
  return path;
}

std::string resolve(std::string_view path, const Disk& disk) {
  int links_left = 40;
  std::string reached;
  follow(reached, path, disk, links_left);
  return reached.empty() ? "/" : reached;
}

std::optional<std::string_view> inside(std::string_view folder, std::string_view path) {
  if (!path.starts_with(folder)) return std::nullopt;
  path.remove_prefix(folder.size());
  if (path.empty() || folder == "/") return path;
  if (path[0] == '/') return path.substr(1);
  return std::nullopt;
}

bool has_wildcard(std::string_view pattern) {
  bool bracket = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '*' || c == '?' || (c == ']' && bracket)) return true;
    bracket = bracket || c == '[';
    if (c == '\\') ++i;
  }
  return false;
}

std::string escape_glob(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (std::string_view("\\*?[]{},").find(c) != std::string_view::npos) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

std::string unescape_glob(std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\' && i + 1 < pattern.size()) ++i;
    text += pattern[i];
  }
  return text;
}

bool shell_matches(std::string_view pattern, std::string_view name) {
  return (!name.starts_with('.') || pattern.starts_with('.')) && glob::matches(pattern, name);
}

std::vector<std::string> expand_glob(std::string_view pattern, const Disk& disk) {
  std::vector<std::string> paths{"/"};
  for (const std::string_view segment : text::split(pattern, '/')) {
    if (!has_wildcard(segment)) {
      for (std::string& path : paths) {
        path.append(path.ends_with('/') ? "" : "/").append(unescape_glob(segment));
      }
      continue;
    }
    std::vector<std::string> matched;
    for (const std::string& folder : paths) {
      for (const std::string& name : disk.list(folder)) {
        if (shell_matches(segment, name)) matched.push_back(beneath(folder, name));
      }
    }
    paths = std::move(matched);
  }
  std::erase_if(paths, [&](const std::string& path) {
    return disk.kind(path) == Disk::Kind::absent && !disk.link(path);
  });
  return paths;
}

const Workspace& Surroundings::facts() const {
  static const Workspace unknown;
  return workspace != nullptr ? *workspace : unknown;
}

std::optional<std::string_view> Surroundings::in_project(std::string_view path) const {
  std::optional<std::string_view> nearest = inside(root, path);
  for (const Twin& twin : twins) {
    const std::optional<std::string_view> below = inside(twin.root, path);
    if (below && (!nearest || below->size() < nearest->size())) nearest = below;
  }
  return nearest;
}

}  // namespace babelci::shell
