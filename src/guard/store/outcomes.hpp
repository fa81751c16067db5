#pragma once

#include "guard/store/project_guard.hpp"

/// Settling attempts.
namespace babelci::app {

/// Whether nothing of the attempt can still be running, so that a probe's "no" is final.
bool has_surely_ended(const os::Memory& memory, const guard::Attempt& attempt);

/// Asks the probe that the authorized contract has for the rule. An Error when there is none, or it
/// cannot be started.
Result<guard::Outcome> probe(const ProjectGuard& project, const guard::Attempt& attempt);

/// Settles the attempt on the word of `by`. False when it was settled in the meantime.
Result<bool> reconcile(const os::Memory& memory, const guard::Attempt& attempt,
                       guard::Outcome outcome, std::string_view by);

/// Records the outcome of those `actions` that are running for this claimant.
Status finish(const os::Memory& memory, const std::vector<std::string>& actions,
              const guard::Claimant& claimant, guard::Outcome outcome);

/// Gives up claims on actions that never started.
Status release(const os::Memory& memory, const std::vector<std::string>& actions);

}  // namespace babelci::app
