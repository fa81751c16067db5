#pragma once

#include <string>
#include <vector>

#include "core/os/project.hpp"
#include "guard/rules/action.hpp"
#include "guard/rules/decision.hpp"
#include "guard/rules/records.hpp"

/// The guard for front ends: hooks, the proxy and other commands.
///
/// An Error means that the contract or the journal could not be read or written. The caller must
/// then deny, and show the Error, whose hint names the repair. `report::decision_text` in
/// report/guard_decision.hpp words a Decision for an agent.
namespace babelci::app {

struct ToolCall {
  /// The host's tool name and input, unchanged. `guard::kind_of` knows each host's tools.
  guard::Action action;
  std::string folder;  ///< Where the call starts. Absolute.
  /// The host's id for the call, if it has one. It only pairs an outcome with its claim, so give
  /// it both times or never.
  std::string id{};
};

/// Also true when the file is gone but the journal has it in force, or cannot tell: only the
/// owner's `guard end` switches the guard off.
bool has_contract(const os::Project& project);

/// Decides, and records nothing.
Result<guard::Decision> decide_call(const os::Project& project, const ToolCall& call);

/// Decides, and before an ALLOW comes back, durably claims the call's `once` actions and uses up
/// its approvals. A plain ALLOW, with no `claims`, only reads the journal. A denial is logged.
///
/// When `needs_only_approval()`, a host that can ask its user may do so. Nothing is claimed
/// then, since no event follows a refusal; `record_outcome` records the action if it did run.
Result<guard::Decision> claim_call(const os::Project& project, const ToolCall& call);

using guard::Outcome;

/// Settles what `claim_call` claimed for the same call, from any process, even if the host's
/// folder has moved since. It only reads when there is nothing to settle. The failure of a shell
/// line counts as unknown for an action that was not its last command.
Status record_outcome(const os::Project& project, const ToolCall& call, Outcome outcome);

struct GuardOverview {
  std::vector<std::string> lines;  ///< Printable, without line breaks.
  std::string next;                ///< A sentence, or "" when there is nothing to do.
  json::Value fields{};            ///< As `guard status --json` has them. Null without a contract.
};

/// The guard's state in a few lines. What cannot be read is said in them.
GuardOverview guard_overview(const os::Project& project);

/// What an agent that resumes must know, a printable line each. None without a contract.
std::vector<std::string> guard_notes(const os::Project& project);

}  // namespace babelci::app
