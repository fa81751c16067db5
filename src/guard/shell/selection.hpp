#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::shell {

/// Past this many pairs of a starting point and a test, the tests are not weighed.
inline constexpr std::size_t most_pairs = 4096;

/// The entries that `find`, a search or a pathspec picks below one starting point.
struct Selection {
  struct Test {
    /// On a `path`, `*` crosses folders. On `segments` only `**` does.
    enum class On : std::uint8_t { name, path, segments };
    std::string glob;
    On on = On::name;
    bool ignores_case = false;
    bool negated = false;
    std::vector<std::string> other_globs{};  ///< Each does as well as the first.
    bool is_wide = false;  ///< The globs fit too much, so its negation always holds.
  };
  struct Clause {
    std::vector<Test> tests;
    char type = 0;
    bool prunes = false;
    bool picks_nothing = false;  ///< Such as `-empty`, which finds nothing that could be lost.
  };
  /// What git must know of a file for it to be picked.
  enum class Among : std::uint8_t { all, unignored, committed };

  std::string start;                                     ///< As typed, since `-path` sees that.
  std::vector<Clause> clauses = std::vector<Clause>(1);  ///< Alternatives.
  std::size_t max_depth = std::string::npos;
  Among among = Among::all;
  std::string content{};  ///< An RE2 pattern that a line of the file must match, if any.
  /// A tool's pass over a whole folder, which is aimed at no file in particular.
  bool sweeps = false;

  /// Adds a test to every alternative.
  void demand(const Test& test);
  /// Leaves out each file or folder whose name fits the glob.
  void skip(const std::string& glob);

  /// By name and place alone.
  bool picks(std::string_view below_start, bool is_folder) const;
  bool picks_everything() const;
  /// Whether it takes more than a name to tell.
  bool looks_at_files() const { return among != Among::all || !content.empty(); }
};

}  // namespace babelci::shell
