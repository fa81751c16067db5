#pragma once

#include "guard/rules/path_match.hpp"

/// Rules that were broken where the guard could not see, as by a script, told from the result.
namespace babelci::guard {

struct ChangedFile {
  enum class Kind { added, changed, removed, moved_away };
  struct Line {
    std::size_t number;
    std::string text;
  };

  std::string path;  ///< Absolute.
  Kind kind = Kind::changed;
  std::vector<Line> added{};
  std::vector<Line> removed{};
};

struct Breach {
  const Rule* rule;
  const ChangedFile* file;
  std::size_t line = 0;  ///< 0 when no line is to blame.

  /// Such as "db/1.sql was changed", with the path as named from `root`.
  std::string describe(const std::string& root) const;
};

/// The rules of a contract and its packs that a result can show to be broken: those that block or
/// warn by paths and lines alone. `branch` is the one that the work was done on, if that is known.
std::vector<Rule> visible_rules(const Contract& contract, bool with_warnings,
                                const std::string& branch);

/// Whether a rule looks at the file.
bool watches(const std::vector<Rule>& rules, const std::string& path, PathMatcher& paths);

/// At most one for each rule and file. A line that only moved, even to another file, is not added.
std::vector<Breach> breaches_in(const std::vector<ChangedFile>& files,
                                const std::vector<Rule>& rules, PathMatcher& paths);

/// Reads what `git diff-tree -r -z --raw` prints, with or without `-p -U0`, in the folder `top`.
std::vector<ChangedFile> read_diff(std::string_view diff, const std::string& top);

}  // namespace babelci::guard
