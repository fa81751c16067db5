// The very files that a read or a write reaches.

#include <algorithm>
#include <deque>

#include "guard/rules/path_match.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

constexpr std::string_view temporary_folders[] = {"/tmp",         "/var/tmp",
                                                  "/private/tmp", "/private/var/tmp",
                                                  "/var/folders", "/private/var/folders",
                                                  "/dev/shm"};

}  // namespace

/// A search of a folder is an everyday call, so only its first entries are looked at, the nearest
/// first, and not what was installed or built.
const std::vector<std::string>& PathMatcher::files_near(const std::string& folder) {
  constexpr std::size_t most_folders = 100;
  constexpr std::string_view skipped =
      ".git node_modules vendor target build dist venv .venv __pycache__";
  const auto [entry, is_new] = files_near_.try_emplace(folder);
  std::vector<std::string>& files = entry->second;
  std::deque<std::string> waiting{folder};
  for (std::size_t seen = 0; is_new && seen < most_folders && !waiting.empty(); ++seen) {
    for (const std::string& name : surroundings_.disk.list(waiting.front())) {
      if (entries_left_ == 0 || shell::listed(skipped, name)) continue;
      --entries_left_;
      std::string path = shell::beneath(waiting.front(), name);
      // A name with an ending is taken for a file, which saves asking.
      if (name.find('.', 1) == std::string::npos &&
          surroundings_.disk.kind(path) == shell::Disk::Kind::folder) {
        waiting.push_back(std::move(path));
      } else {
        files.push_back(std::move(path));
      }
    }
    waiting.pop_front();
  }
  return files;
}

bool PathMatcher::is_picked(const std::string& file, std::string_view below,
                            const shell::Access& access) {
  using Among = shell::Selection::Among;
  if (!access.selection) return true;
  if (!shell::selects(access, below, false)) return false;
  const shell::Selection& selection = *access.selection;
  const shell::Workspace& facts = surroundings_.facts();
  if (!selection.content.empty() &&
      !line_patterns.finds(selection.content, facts.content(file).value_or(""))) {
    return false;
  }
  if (selection.among == Among::committed) return facts.is_committed(file);
  return selection.among == Among::all || !facts.is_ignored(file);
}

Match PathMatcher::finds(const PathPattern& pattern, const std::string& path,
                         const shell::Access& access, const Filter& counts) {
  const bool takes_base = shell::inside(path, pattern.base).has_value();
  const bool takes_all = pattern.matches(path);
  if (!takes_base && !takes_all && !pattern.could_hold(path)) return Match::no;
  // What arrives in a copy is to be seen at its source.
  const std::string origin =
      access.copy_of.empty() || access.tree ? path : shell::normalise(access.copy_of);
  const bool is_wide = (access.tree || access.selection || origin != path) &&
                       surroundings_.disk.kind(origin) == shell::Disk::Kind::folder;
  if (!is_wide && takes_all && shell::is_read(access.use) && access.selection &&
      access.selection->among == shell::Selection::Among::committed &&
      !surroundings_.facts().is_committed(path)) {
    return Match::no;
  }
  if (!is_wide || (takes_all && !counts)) {
    return takes_all && (!counts || counts(path)) ? Match::yes : Match::no;
  }
  // A copy of a folder is not aimed at a name that could lie anywhere.
  const bool floats = pattern.rest.starts_with("**/") && shell::inside(pattern.base, path);
  if (shell::is_read(access.use) && access.tree && floats) return Match::no;

  const auto accepts = [&](const std::string& entry, bool is_folder) {
    if (is_folder || (origin == path && !pattern.matches(entry))) return false;
    const std::string_view below = shell::inside(origin, entry).value_or("");
    const std::string file = shell::beneath(path, below);
    return pattern.matches(file) && is_picked(file, below, access) && (!counts || counts(file));
  };
  PathPattern place = pattern;
  place.base = shell::normalise(
      takes_base ? shell::beneath(origin, *shell::inside(path, pattern.base)) : origin);
  if (origin != path || !takes_base) place.rest = "**";
  const shell::Disk::Kind kind = surroundings_.disk.kind(place.base);
  if (kind != shell::Disk::Kind::folder) {
    return kind == shell::Disk::Kind::file && accepts(place.base, false) ? Match::yes : Match::no;
  }
  if (!shell::is_read(access.use)) return search(place.base, place, accepts);
  const std::vector<std::string>& files = files_near(place.base);
  if (files.size() > names_left_) return Match::no;
  names_left_ -= files.size();
  const auto is_accepted = [&](const std::string& file) { return accepts(file, false); };
  return std::any_of(files.begin(), files.end(), is_accepted) ? Match::yes : Match::no;
}

Match PathMatcher::finds(const std::vector<std::string>& globs, const shell::Access& access,
                         const Filter& counts) {
  if (access.only_if_present && is_absent(access.path)) return Match::no;
  const std::string typed = shell::normalise(access.path);
  const std::string& real = resolved(access);
  Match match = Match::no;
  for (const std::string& glob : globs) {
    for (const PathPattern& pattern : patterns(glob)) {
      if (!pattern.removable_top.empty() && shell::inside(real, pattern.removable_top)) continue;
      match = std::max(match, finds(pattern, real, access, counts));
      if (match != Match::yes && typed != real) {
        match = std::max(match, finds(pattern, typed, access, counts));
      }
      if (const auto alike = spelt_like(pattern, real))
        match = std::max(match, finds(pattern, *alike, access, counts));
      if (match == Match::yes) return access.uncertain ? Match::maybe : match;
    }
  }
  return match;
}

bool PathMatcher::names(const std::vector<std::string>& globs, const std::string& file) {
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    const std::vector<PathPattern>& places = patterns(glob);
    return std::any_of(places.begin(), places.end(),
                       [&](const PathPattern& pattern) { return pattern.matches(file); });
  });
}

bool is_temporary(const std::string& path, const shell::Surroundings& surroundings) {
  const auto real = [&](std::string_view folder) {
    return shell::resolve(folder, surroundings.disk);
  };
  const std::string home = surroundings.home.empty() ? "" : real(surroundings.home);
  const std::string named = surroundings.facts().temporary_folder();
  std::vector<std::string> temporary(std::begin(temporary_folders), std::end(temporary_folders));
  if (named.starts_with('/')) temporary.push_back(real(named));
  return std::any_of(temporary.begin(), temporary.end(), [&](const std::string& folder) {
    const bool is_at_home =
        !home.empty() && shell::inside(folder, home) && shell::inside(home, path);
    return !is_at_home && !shell::inside(folder, path).value_or("").empty();
  });
}

bool PathMatcher::is_outside(const shell::Access& access) {
  const std::string& path = resolved(access);
  if (surroundings_.in_project(path)) return false;
  const std::string home =
      surroundings_.home.empty() ? "" : shell::resolve(surroundings_.home, surroundings_.disk);
  if (shell::inside(path, surroundings_.root) || shell::inside(path, home)) return true;
  // A selection takes only what lies below its start.
  if (is_temporary(access.selection ? shell::beneath(path, "*") : path, surroundings_))
    return false;
  const std::vector<std::string> tops = surroundings_.facts().worktrees(surroundings_.root);
  return std::none_of(tops.begin(), tops.end(),
                      [&](const std::string& top) { return shell::inside(top, path).has_value(); });
}

}  // namespace babelci::guard
