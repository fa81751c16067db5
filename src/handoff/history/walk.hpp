#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "handoff/history/step.hpp"

namespace babelci::history {

/// What one commit itself did.
struct Step {
  const Commit& commit;
  /// The last readable handoff before it. Null for the first, and when this one is not readable.
  std::shared_ptr<const Handoff> before;
  const Handoff* after;  ///< Null when it is not readable.
  Allowances allowed;
  std::vector<Event> events;
};

struct Walk {
  const std::vector<Commit>& commits;
  /// False when two branches may part outside the commits.
  bool is_whole_history;
  std::function<Result<Allowances>(const Commit&, const Handoff& before, const Handoff& after)>
      allowances_for;
  std::function<Status(Step step)> visit;
};

/// Visits each commit with its own changes. A merge is charged only with what it did not inherit.
Status walk(Repository& repository, const Walk& plan);

}  // namespace babelci::history
