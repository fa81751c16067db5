#pragma once

#include "guard/store/gate.hpp"

/// Settling attempts.
namespace babelci::app {

/// Whether nothing of the attempt can still be running, so that a probe's "no" is final.
bool has_surely_ended(const os::Project& project, const guard::Attempt& attempt);

/// Asks the rule's probe. An Error when there is none, or it cannot be started.
Result<Outcome> probe(const Gate& gate, const guard::Attempt& attempt);

/// Settles the attempt on the word of `by`. False when it was settled in the meantime.
Result<bool> reconcile(const os::Project& project, const guard::Attempt& attempt, Outcome outcome,
                       std::string_view by);

/// Records the outcome of those `actions` that are running for this claimant.
Status finish(const os::Project& project, const std::vector<std::string>& actions,
              const guard::Claimant& claimant, Outcome outcome);

}  // namespace babelci::app
