#pragma once

#include "core/command/command.hpp"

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
extern const Command guard_log_command;
extern const Command guard_replay_command;

}  // namespace babelci::app
