#pragma once

#include "core/command/command.hpp"
#include "guard/store/call_guard.hpp"

namespace babelci::app {

extern const Command guard_init_command;
extern const Command guard_authorize_command;
extern const Command guard_end_command;
extern const Command guard_check_command;
extern const Command guard_plan_command;
extern const Command guard_run_command;
extern const Command guard_evidence_command;
extern const Command guard_approve_command;
extern const Command guard_reconcile_command;
extern const Command guard_complete_command;
extern const Command guard_status_command;
extern const Command guard_rules_command;
extern const Command guard_log_command;
extern const Command guard_replay_command;

inline Exit exit_for(guard::Verdict verdict) {
  if (verdict == guard::Verdict::allow) return Exit::pass;
  return verdict == guard::Verdict::block ? Exit::fail : Exit::review;
}

/// The guard of every project that has a say on an action in the current folder. An Error when
/// none has a contract.
Result<CallGuard> guard_here(guard::Action action, guard::Terms terms = {});

}  // namespace babelci::app
