#pragma once

#include <string>
#include <vector>

#include "handoff/history/requirements.hpp"

namespace babelci::history {

/// The commits of one change, and its two ends.
struct Range {
  const std::vector<Commit>& commits;
  const Handoff* base;  ///< Null for a first handoff.
  const Handoff& head;
  const Expectation& base_expectation;
  const Expectation& head_expectation;
};

/// Every loss in the range that still stands, with the step that made it, and notes on those that
/// were restored.
Result<std::vector<Event>> judge_range(Repository& repository, const Range& range,
                                       const Requirements& required);

}  // namespace babelci::history
