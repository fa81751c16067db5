#include "guard/commands/commands.hpp"

#include <array>

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands guard_commands() {
  static constexpr std::array all{
      &guard_init_command,    &guard_authorize_command, &guard_check_command,
      &guard_plan_command,    &guard_run_command,       &guard_evidence_command,
      &guard_approve_command, &guard_reconcile_command, &guard_complete_command,
      &guard_status_command,  &guard_log_command,       &guard_replay_command,
      &guard_end_command};
  return all;
}

}  // namespace babelci::app
