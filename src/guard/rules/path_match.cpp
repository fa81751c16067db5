#include "guard/rules/path_match.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

using shell::beneath;
using shell::Disk;
using shell::inside;
using shell::Write;

Match match_if(bool holds) { return holds ? Match::yes : Match::no; }

/// The path that a shell glob would name if the pattern's base existed.
std::string as_if_present(const std::string& glob, const PathPattern& pattern) {
  const std::string normal = shell::normalise(glob);
  const std::vector<std::string_view> names = text::split(pattern.base, '/');
  std::vector<std::string_view> segments = text::split(normal, '/');
  const std::size_t folders = names.size() - (pattern.is_literal ? 1 : 0);
  for (std::size_t i = 0; i < std::min(names.size(), segments.size()); ++i) {
    if (i >= folders && segments[i] != "*") break;
    if (shell::shell_matches(segments[i], names[i])) segments[i] = names[i];
  }
  return text::join(segments, "/");
}

}  // namespace

PathPattern::PathPattern(std::string_view glob, const shell::Surroundings& surroundings) {
  const bool at_home = glob.starts_with("~/") && !surroundings.home.empty();
  base = at_home ? surroundings.home : glob.starts_with('/') ? "/" : surroundings.root;
  for (const std::string_view segment : text::split(glob.substr(at_home ? 2 : 0), '/')) {
    if (segment.empty() || segment == ".") continue;
    if (rest.empty() && !shell::has_wildcard(segment)) {
      base = beneath(base, shell::unescape_glob(segment));
      continue;
    }
    const bool deep_prefix = segment.starts_with("**") && segment != "**";
    rest.append(rest.empty() ? "" : "/").append(deep_prefix ? "**/" : "").append(segment);
    if (segment.ends_with("**") && segment != "**") rest += "/**";
  }
  base = shell::normalise(base);
  is_literal = rest.empty();
  if (is_literal) rest = "**";
  if (!is_literal && glob.ends_with('/')) rest += "/**";
}

bool PathPattern::matches(std::string_view path) const {
  // The name alone turns most paths away.
  if (!rest.ends_with("**") && !glob::matches(shell::base_name(rest), shell::base_name(path)))
    return false;
  const auto below = inside(base, path);
  return below && (rest == "**" || (!below->empty() && glob::matches_path(rest, *below)));
}

bool PathPattern::could_hold(std::string_view folder, bool deep) const {
  const auto below = inside(base, folder);
  if (!below || below->empty()) return below.has_value();
  const std::vector<std::string_view> wanted = text::split(rest, '/');
  std::size_t next = 0;
  for (const std::string_view segment : text::split(*below, '/')) {
    if (wanted[next] == "**") return deep;
    if (!glob::matches(wanted[next], segment) || ++next == wanted.size()) return false;
  }
  return true;
}

bool walk_below(const std::string& folder, const PathPattern& pattern, const Disk& disk,
                const std::function<bool(const std::string&, bool)>& visit) {
  std::vector<std::string> waiting{folder};
  while (!waiting.empty()) {
    const std::string current = std::move(waiting.back());
    waiting.pop_back();
    for (const std::string& name : disk.list(current)) {
      if (name == ".git") continue;
      std::string path = beneath(current, name);
      const bool is_folder = disk.kind(path) == Disk::Kind::folder && !disk.link(path);
      if (!visit(path, is_folder)) return false;
      if (is_folder && pattern.could_hold(path)) waiting.push_back(std::move(path));
    }
  }
  return true;
}

void PathMatcher::add_pattern(PathPattern pattern, const std::string& root,
                              std::vector<PathPattern>& known) const {
  known.push_back(pattern);
  // What the glob names may itself be reached through a link, or be spelt otherwise on the disk.
  const auto below_root = inside(root, pattern.base);
  std::string path = below_root ? root : "/";
  for (const std::string_view name : text::split(below_root.value_or(pattern.base), '/')) {
    path = beneath(path, name);
    if (!surroundings_.disk.link(path) && !surroundings_.disk.stored_name(path)) continue;
    pattern.base = shell::resolve(pattern.base, surroundings_.disk);
    known.push_back(std::move(pattern));
    break;
  }
}

const std::vector<PathPattern>& PathMatcher::patterns(const std::string& glob) {
  std::vector<PathPattern>& known = patterns_[glob];
  if (!known.empty()) return known;
  add_pattern({glob, surroundings_}, surroundings_.root, known);
  if (glob.starts_with('/') || glob.starts_with("~/")) return known;
  for (const shell::Twin& twin : surroundings_.twins) {
    PathPattern pattern(glob, {twin.root, twin.root, surroundings_.home, surroundings_.disk});
    pattern.removable_top = twin.removable_top;
    add_pattern(std::move(pattern), twin.root, known);
  }
  return known;
}

const std::string& PathMatcher::resolved(const Write& write) {
  const bool follows = write.follows_link || write.path.ends_with('/') || write.selection;
  std::string& path = resolved_[{write.path, follows}];
  if (!path.empty()) return path;
  const std::size_t cut = follows ? write.path.size() : write.path.rfind('/');
  path = shell::normalise(shell::resolve(write.path.substr(0, cut), surroundings_.disk) +
                          write.path.substr(cut));
  if (!follows) path = shell::as_stored(std::move(path), surroundings_.disk);
  return path;
}

std::optional<std::string> PathMatcher::spelt_like(const PathPattern& pattern,
                                                   const std::string& path) const {
  const std::size_t size = std::min(pattern.base.size(), path.size());
  const auto shared = [&](std::string_view whole) { return whole.substr(0, size); };
  const auto is_alike = [](unsigned char one, unsigned char other) {
    return std::tolower(one) == std::tolower(other);
  };
  if (shared(path) == shared(pattern.base) ||
      !std::equal(path.data(), path.data() + size, pattern.base.data(), is_alike) ||
      !surroundings_.disk.ignores_case(path)) {
    return std::nullopt;
  }
  return pattern.base.substr(0, size) + path.substr(size);
}

bool PathMatcher::is_absent(const std::string& path) const {
  return surroundings_.disk.kind(path) == Disk::Kind::absent;
}

Match PathMatcher::search(const std::string& folder, const PathPattern& pattern,
                          const std::function<bool(const std::string&, bool)>& accepts) {
  const bool finished =
      walk_below(folder, pattern, surroundings_.disk, [&](const std::string& path, bool is_folder) {
        if (entries_left_ == 0) return false;
        --entries_left_;
        return !(pattern.matches(path) && accepts(path, is_folder));
      });
  return finished ? Match::no : entries_left_ == 0 ? Match::maybe : Match::yes;
}

Match PathMatcher::selects(const PathPattern& pattern, const std::string& path,
                           const Write& write) {
  const auto picked = [&](const std::string& entry, bool is_folder) {
    return shell::selects(write, inside(path, entry).value_or(""), is_folder);
  };
  if (!inside(path, pattern.base)) {
    return pattern.could_hold(path) ? search(path, pattern, picked) : Match::no;
  }
  const Disk::Kind kind = surroundings_.disk.kind(pattern.base);
  if (kind != Disk::Kind::absent && pattern.matches(pattern.base) &&
      picked(pattern.base, kind == Disk::Kind::folder)) {
    return Match::yes;
  }
  return search(pattern.base, pattern, picked);
}

Match PathMatcher::touches(const PathPattern& pattern, const std::string& path,
                           const Write& write) {
  if (pattern.matches(path)) return Match::yes;
  const auto down_to_base = inside(path, pattern.base);
  if (write.selection && !write.selection->picks_everything()) return selects(pattern, path, write);
  if (!write.copy_of.empty() && !write.tree) {
    if (!down_to_base && !pattern.could_hold(path)) return Match::no;
    PathPattern at_source = pattern;
    if (down_to_base) {
      at_source.base = shell::normalise(beneath(write.copy_of, *down_to_base));
      if (pattern.rest == "**") return match_if(!is_absent(at_source.base));
      return search(at_source.base, at_source, [](const std::string&, bool) { return true; });
    }
    at_source.base = shell::normalise(write.copy_of);
    at_source.rest = "**";
    return search(at_source.base, at_source, [&](const std::string& entry, bool) {
      return pattern.matches(beneath(path, *inside(at_source.base, entry)));
    });
  }
  if (!write.tree && !write.selection) return Match::no;
  if (down_to_base) return Match::yes;
  if (!pattern.could_hold(path)) return Match::no;
  if (is_absent(path)) {
    return match_if(pattern.base != surroundings_.root && pattern.could_hold(path, false));
  }
  return search(path, pattern, [](const std::string&, bool) { return true; });
}

Match PathMatcher::touches(const std::vector<std::string>& globs, const Write& write) {
  if (!write.if_unset.empty() || (write.only_if_present && is_absent(write.path))) return Match::no;
  const std::string typed = shell::normalise(write.path);
  const std::string& real = resolved(write);
  Match match = Match::no;
  for (const std::string& glob : globs) {
    for (const PathPattern& pattern : patterns(glob)) {
      // Clearing a spare worktree away changes nothing that the project keeps.
      if (!pattern.removable_top.empty() && inside(real, pattern.removable_top)) continue;
      match = std::max(match, touches(pattern, real, write));
      if (typed != real) match = std::max(match, touches(pattern, typed, write));
      if (const auto alike = spelt_like(pattern, real))
        match = std::max(match, touches(pattern, *alike, write));
      if (match == Match::no && !write.glob.empty() && is_absent(pattern.base)) {
        match = touches(pattern, as_if_present(write.glob, pattern), write);
      }
    }
    if (match == Match::yes) break;
  }
  return write.uncertain ? std::min(match, Match::maybe) : match;
}

bool PathMatcher::covers(const std::vector<std::string>& globs, const Write& write) {
  const std::string& real = resolved(write);
  const bool whole = (write.tree || write.selection || !write.copy_of.empty()) &&
                     surroundings_.disk.kind(real) == Disk::Kind::folder;
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    const std::vector<PathPattern>& places = patterns(glob);
    return std::any_of(places.begin(), places.end(), [&](const PathPattern& pattern) {
      return pattern.matches(real) && (!whole || pattern.rest.ends_with("**"));
    });
  });
}

std::string PathMatcher::shown(const std::string& path) const {
  const std::string normal = shell::normalise(path);
  const std::string_view below = inside(surroundings_.root, normal).value_or(normal);
  if (!below.empty()) return text::excerpt(below);
  return surroundings_.folder == normal ? "." : text::excerpt(normal);
}

}  // namespace babelci::guard
