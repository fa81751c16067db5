#pragma once

#include <functional>
#include <memory>

#include "handoff/history/step.hpp"

namespace babelci::history {

/// The handoff in one commit: readable, damaged, or absent when it has neither.
struct Version {
  std::shared_ptr<const Handoff> handoff{};
  std::optional<Error> damage{};
};

/// Where the walk gets its facts. The working tree is the commit with an empty id.
struct Repository {
  /// Oldest first, parents before children. A parent that is not listed is where the walk starts.
  std::vector<Commit> commits;
  std::function<Result<Version>(const std::string& commit)> version_at;
  std::function<Result<Sanction>(const Commit& commit, const Handoff& before, const Handoff& after)>
      sanction_for;
  /// Needed when `commits` is not the whole history, so that two branches may part outside it.
  std::function<std::optional<std::string>(const std::string&, const std::string&)> merge_base{};
};

/// What one commit itself did.
struct Step {
  const Commit& commit;
  /// The last readable handoff before it. Null for the first, and when this one is not readable.
  std::shared_ptr<const Handoff> before;
  const Handoff* after;  ///< Null when it is not readable.
  Sanction sanction;
  std::vector<Event> events;
};

/// Visits each commit with its own changes. A merge is charged only with what it did not inherit.
Status walk(const Repository& repository, const std::function<void(Step step)>& visit);

}  // namespace babelci::history
