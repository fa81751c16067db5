#pragma once

#include <functional>
#include <map>

#include "guard/rules/command_match.hpp"
#include "guard/rules/pattern.hpp"

namespace babelci::guard {

/// A contract's glob, as the folder that it is fixed to and the wild part below that.
struct PathPattern {
  PathPattern(std::string_view glob, const shell::Surroundings& surroundings);

  /// For an absolute, normal path.
  bool matches(std::string_view path) const;
  /// Whether something below the folder could match. `deep` is the answer once `**` is met.
  bool could_hold(std::string_view folder, bool deep = true) const;

  std::string base;
  std::string rest;  ///< `**` for a glob with no wildcard, which takes a folder whole.
  bool is_literal = false;
  std::string removable_top{};  ///< As the Twin has it, for a pattern in another worktree.
};

/// Calls `visit(path, is_folder)` for all that lies below a folder and could match, without
/// following links, until it returns false. False when it was stopped.
bool walk_below(const std::string& folder, const PathPattern& pattern, const shell::Disk& disk,
                const std::function<bool(const std::string&, bool)>& visit);

/// Whether a path, with its links resolved, lies below a temporary folder.
bool is_temporary(const std::string& path, const shell::Surroundings& surroundings);

/// Matches one action's paths against globs, and remembers what it learnt from the disk.
class PathMatcher {
 public:
  using Filter = std::function<bool(const std::string& file)>;

  explicit PathMatcher(const shell::Surroundings& surroundings) : surroundings_(surroundings) {}

  /// Whether the write changes anything that one of the globs names.
  Match touches(const std::vector<std::string>& globs, const shell::Write& write);
  /// The same for a read or a write, file by file: only those that `counts` accepts, if it is set.
  Match finds(const std::vector<std::string>& globs, const shell::Access& access,
              const Filter& counts);
  /// Whether it lies outside the project, the clone's working trees and the temporary folders.
  bool is_outside(const shell::Access& access);
  /// Whether one of the globs names this very file.
  bool names(const std::vector<std::string>& globs, const std::string& file);
  /// Whether all that it changes lies within one of the globs.
  bool covers(const std::vector<std::string>& globs, const shell::Write& write);
  /// The path as messages show it.
  std::string shown(const std::string& path) const;

  Patterns line_patterns;

 private:
  const std::vector<PathPattern>& patterns(const std::string& glob);
  void add_pattern(PathPattern pattern, const std::string& root,
                   std::vector<PathPattern>& known) const;
  const std::string& resolved(const shell::Write& write);
  /// On a disk that ignores case: the path in the pattern's case, for names that are not there yet.
  std::optional<std::string> spelt_like(const PathPattern& pattern, const std::string& path) const;
  Match touches(const PathPattern& pattern, const std::string& path, const shell::Write& write);
  Match selects(const PathPattern& pattern, const std::string& path, const shell::Write& write);
  Match search(const std::string& folder, const PathPattern& pattern,
               const std::function<bool(const std::string&, bool)>& accepts);
  bool is_absent(const std::string& path) const;

  // file_search.cpp
  Match finds(const PathPattern& pattern, const std::string& path, const shell::Access& access,
              const Filter& counts);
  bool is_picked(const std::string& file, std::string_view below, const shell::Access& access);
  const std::vector<std::string>& files_near(const std::string& folder);

  const shell::Surroundings& surroundings_;
  std::map<std::string, std::vector<PathPattern>> patterns_;
  std::map<std::pair<std::string, bool>, std::string> resolved_;
  std::map<std::string, std::vector<std::string>> files_near_;
  std::size_t entries_left_ = 500'000;
  std::size_t names_left_ = 2'000'000;  ///< To be held against the globs of `reads`.
};

}  // namespace babelci::guard
