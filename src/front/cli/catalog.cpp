// The one table of commands. The help, the manual, the completions, the guard's built-in rules and
// the MCP server all read it.

#include "core/command/catalog.hpp"

#include "box/commands/commands.hpp"
#include "envelope/commands/commands.hpp"
#include "front/cli/commands.hpp"
#include "front/hooks/commands.hpp"
#include "front/mcp/commands.hpp"
#include "front/setup/commands.hpp"
#include "guard/commands/commands.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/commands.hpp"

namespace babelci::app {
namespace {

using enum Audience;

constexpr Listing listings[] = {
    {&audit_command, Topic::session, agent},

    {&verify_command, Topic::handoff, agent},
    {&explain_command, Topic::handoff, agent},
    {&diff_command, Topic::handoff, agent},
    {&seal_command, Topic::handoff, agent},
    {&carry_command, Topic::handoff, agent},
    {&check_command, Topic::handoff, agent},
    {&log_command, Topic::handoff, agent},
    {&init_command, Topic::handoff, owner},
    {&add_must_command, Topic::handoff, agent,
     "--block-command --block-writes --block-reads --block-removes --block-adds --block-drops "
     "--block-tool --wrapper --pack"},
    {&add_should_command, Topic::handoff, agent},
    {&add_decision_command, Topic::handoff, agent},
    {&add_question_command, Topic::handoff, agent},
    {&add_fact_command, Topic::handoff, agent},
    {&add_file_command, Topic::handoff, agent},
    {&resolve_command, Topic::handoff, agent},
    {&drop_command, Topic::handoff, agent},
    {&restore_command, Topic::handoff, agent},
    {&next_command, Topic::handoff, agent, "--new-task"},
    {&brief_command, Topic::handoff, agent},
    {&pin_command, Topic::handoff, owner},
    {&retire_command, Topic::handoff, owner},
    {&import_command, Topic::handoff, agent},
    {&merge_command, Topic::handoff, agent},
    {&attest_command, Topic::handoff, agent},
    {&keygen_command, Topic::handoff, owner},

    {&setup::command, Topic::guard, owner},
    {&guard_init_command, Topic::guard, anyone},
    {&guard_authorize_command, Topic::guard, owner},
    {&guard_check_command, Topic::guard, agent},
    {&guard_plan_command, Topic::guard, agent},
    {&guard_run_command, Topic::guard, agent},
    {&guard_evidence_command, Topic::guard, agent},
    {&guard_approve_command, Topic::guard, owner},
    {&guard_reconcile_command, Topic::guard, owner},
    {&guard_complete_command, Topic::guard, agent},
    {&guard_status_command, Topic::guard, agent},
    {&guard_rules_command, Topic::guard, agent},
    {&guard_log_command, Topic::guard, agent},
    {&guard_replay_command, Topic::guard, agent},
    {&guard_end_command, Topic::guard, owner},
    {&hooks::install_command, Topic::guard, anyone},
    {&hooks::uninstall_command, Topic::guard, owner},
    {&hooks::doctor_command, Topic::guard, agent},
    {&hooks::recall_command, Topic::guard, agent, "--drop --keep --off --on"},
    {&hooks::run_command, Topic::guard, owner},
    {&mcp::proxy_command, Topic::guard, anyone},
    {&mcp::serve_command, Topic::guard, anyone},

    {&envelope_new_command, Topic::envelope, agent},
    {&envelope_check_command, Topic::envelope, agent},
    {&envelope_audit_command, Topic::envelope, agent},
    {&envelope_rules_command, Topic::envelope, agent},

    {&box_init_command, Topic::box, anyone},
    {&box_blame_command, Topic::box, anyone},
    {&box_exec_command, Topic::box, anyone},
    {&box_gen_command, Topic::box, anyone},
    {&box_shape_command, Topic::box, anyone},
    {&box_keep_command, Topic::box, anyone},
    {&box_forget_command, Topic::box, anyone},
    {&box_report_command, Topic::box, anyone},

    {&status_command, Topic::general, agent},
    {&demo_command, Topic::general, anyone},
    {&lab_command, Topic::general, anyone},
    {&rules_command, Topic::general, agent},
    {&codes_command, Topic::general, agent},
    {&schema_command, Topic::general, agent},
    {&completion_command, Topic::general, agent},
    {&manual_command, Topic::general, agent},
};

}  // namespace

std::span<const Listing> catalog() { return listings; }

}  // namespace babelci::app
