#pragma once

#include "guard/shell/options.hpp"

namespace babelci::shell {

/// What `grep` and its kin look for, and where.
struct Search {
  enum class Prints { lines, names, nothing };

  std::string pattern{};  ///< For RE2. "" when any file may match.
  /// Each is a file, or has the selection that applies if it is a folder. None: it reads its input.
  std::vector<Arg> places{};
  Prints prints = Prints::lines;
};

/// Empty when the program is not one that searches. `top` is the top of the working tree.
std::optional<Search> read_search(std::string_view program, Args arguments, const std::string& top);

/// A basic expression for RE2. The `plain` characters gain their meaning from a backslash.
std::string from_basic(std::string_view basic, std::string_view plain = "|(){}+?");

/// Narrows a search as ripgrep's `--glob` does: to the files that fit, or after `!` to the others.
void apply_globs(Args globs, Selection& selection);

/// What a glob picks below the folders that it starts with.
Selection selection_of(std::string_view glob, Selection::Test::On on);

/// The argument that stands for a selection.
Arg selected(Selection selection);

}  // namespace babelci::shell
