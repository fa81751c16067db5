#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "box/blame/check.hpp"

namespace babelci::box {

inline constexpr std::size_t nobody = static_cast<std::size_t>(-1);

/// A span that crosses a box.
struct Call {
  CheckedSpan span;
  std::size_t caller = nobody;  ///< The nearest call above it.
  std::size_t depth = 0;        ///< The calls above it.
};

/// One trace with its transparent spans taken out.
struct Tree {
  std::vector<Call> calls;  ///< Each call before those that it made, and siblings by start.
  std::string title;        ///< The root span's name.
  std::int64_t start = 0;
  std::int64_t end = 0;
  bool root_failed = false;
  std::string root_error;  ///< Its message, if it failed.
  std::string root_stack;
  /// The failed spans that stand in for a root which the trace lacks.
  std::vector<trace::SpanId> failed_orphans;
  std::vector<std::string> notes;  ///< Reasons to doubt the verdict.
};

/// The same for any order of `spans`, of which there is at least one. Repeated spans count once,
/// a span whose parent is missing starts a tree, and a cycle of parents is cut.
Tree build_tree(std::vector<CheckedSpan> spans);

/// Keeps one copy of each span: where they differ, the one that shows the most trouble. Gives the
/// number of spans whose copies differed.
std::size_t drop_repeats(std::vector<CheckedSpan>& spans);

}  // namespace babelci::box
