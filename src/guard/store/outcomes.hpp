#pragma once

#include "guard/store/gate.hpp"

/// Settling attempts. An `attempt` is the journal's record of one claim.
namespace babelci::app {

std::string_view name_of(Outcome outcome);

/// Whether nothing of the attempt can still be running, so that a probe's "no" is final.
bool has_surely_ended(const os::Project& project, const json::Value& attempt);

/// Asks the rule's probe. An Error when there is none, or it cannot be started.
Result<Outcome> probe(const Gate& gate, const json::Value& attempt);

/// Settles the attempt on the word of `by`. False when it was settled in the meantime.
Result<bool> reconcile(const os::Project& project, const json::Value& attempt, Outcome outcome,
                       std::string_view by);

/// Records the outcome of those `actions` that are running under a claim with this mark.
Status finish(const os::Project& project, const std::vector<std::string>& actions,
              const json::Member& mark, Outcome outcome);

}  // namespace babelci::app
