#include "guard/notes/globs.hpp"

#include <algorithm>

#include "guard/notes/programs.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {

Words globs_for(std::string path, const std::string& folder, const shell::Surroundings& around) {
  path = filled_in(path, "*");
  if (path.starts_with("./")) path.erase(0, 2);
  if (path.starts_with("*/")) path.insert(0, "*");
  const bool names_folder = path.ends_with('/') || path.ends_with("/*") || path.ends_with("/**");
  if (names_folder) path.erase(path.rfind('/'));
  const auto exists = [&](std::string_view from_root) {
    return around.disk.kind(shell::beneath(around.root, from_root)) != shell::Disk::Kind::absent;
  };
  if (path.starts_with('/') && path.size() > 1 && exists(path.substr(1))) path.erase(0, 1);
  if (path.find_first_not_of("*/.~") == std::string::npos) return {};
  if (path.starts_with('/') || path.starts_with("~/")) {
    const std::string whole = path[0] == '~' ? around.home + path.substr(1) : path;
    // A nested note speaks for its folder, so there it tells what the code must not do.
    const bool is_safe = folder.empty() && std::count(whole.begin(), whole.end(), '/') > 1 &&
                         !shell::has_wildcard(whole) &&
                         !shell::inside(shell::normalise(whole), around.root) &&
                         !shell::inside(around.root, shell::normalise(whole));
    return is_safe ? Words{path} : Words{};
  }
  const std::string prefix = folder.empty() ? "" : shell::escape_glob(folder) + "/";
  // A ban on a link would also hold for the file that it leads to.
  if (around.disk.link(shell::beneath(around.root, prefix + path))) return {};
  const std::string_view first = std::string_view(path).substr(0, path.find('/'));
  std::string glob = prefix + (first == "**" ? "" : "**/") + path;
  // A hidden folder is at the top, even before it is made.
  const bool is_hidden_folder =
      first.starts_with('.') && !shell::has_wildcard(first) && (names_folder || first != path);
  if (is_hidden_folder || exists(shell::beneath(folder.empty() ? "." : folder, first))) {
    glob = prefix + path;
  } else if (!folder.empty() && shell::inside("/" + folder, "/" + path)) {
    glob = path;
  } else if (!names_folder && path.find_first_of(".*") == std::string::npos && first != path) {
    return {};  // Such as "source/tests", which only means "source or tests".
  }
  if (!shell::has_wildcard(glob) ||
      (!names_folder && shell::base_name(glob).find('.') != std::string_view::npos))
    return {glob};
  return {glob + "/**"};
}

}  // namespace babelci::notes
