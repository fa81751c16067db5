#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "guard/store/attempt.hpp"
#include "guard/store/project_guard.hpp"

/// The guard for front ends: hooks, the proxy and `guard run`. After an Error the caller must deny,
/// and show it. `report::decision_text` words a Decision for an agent.
namespace babelci::app {

struct ToolCall {
  guard::Action action;
  std::string folder;  ///< Where the call starts. Absolute.
  /// The host's id for the call, if it has one. It only pairs an outcome with its claim, so give
  /// it both times or never.
  std::string id{};
  /// The folder where the session began, or "". Leaving it does not switch the guard off.
  std::string origin{};
  /// The origin's contract applies even where the folder has one of its own.
  bool is_bound_to_origin = false;
  /// Where no contract is in force and none was ended, the default packs are.
  bool has_default_packs = false;
  /// Kept with a claim, for `settle_by_ticket`.
  std::string ticket{};
};

/// The contracts of every project that has a say on one call: those that enclose its folder, and
/// those that hold a file which it touches.
class CallGuard {
 public:
  static Result<CallGuard> open(ToolCall call, guard::Terms terms = {});

  /// The nearest first. Without any, every call is allowed.
  std::vector<ProjectGuard>& projects() { return projects_; }

  /// Decides, and records nothing.
  Result<guard::Decision> decide();

  /// Decides, and before an ALLOW comes back, durably claims the call's `once` actions and uses up
  /// its approvals, and saves the work that it would discard. A plain ALLOW only reads. A denial is
  /// logged.
  ///
  /// When `needs_only_approval()`, a host that can ask its user may do so. Nothing is claimed
  /// then, since no event follows a refusal; `record_outcome` records the action if it did run.
  Result<guard::Decision> claim();

  /// After `claim`, for a caller that runs the call itself.
  Status finish(guard::Outcome outcome);

  /// Has `claim` leave a mark that shows other processes whether this one still runs.
  void attend() { attends_ = true; }

 private:
  struct Held {
    std::size_t project;
    std::vector<std::string> actions;
    std::optional<RunningMark> mark;
  };

  CallGuard(ToolCall call, guard::Terms terms) : call_(std::move(call)), terms_(std::move(terms)) {}

  Status add(const os::Project& project, Concern concern);
  Result<guard::Decision> claim_in(std::size_t project);
  guard::Claimant claimant(const std::optional<RunningMark>& mark) const;

  ToolCall call_;
  guard::Terms terms_;
  bool attends_ = false;
  std::vector<ProjectGuard> projects_;
  std::vector<Held> held_;
};

/// What ties a host's call to its claims.
guard::Claimant claimant_of(const ToolCall& call);

/// Settles what was claimed for the same call, from any process, even if the host's folder has
/// moved since. It only reads when there is nothing to settle, and then does not ask for the
/// outcome. The failure of a shell line counts as unknown for an action that was not its last.
Status record_outcome(const ToolCall& call, const std::function<guard::Outcome()>& outcome);

using TicketReader = std::function<std::optional<guard::Outcome>(std::string_view ticket)>;

/// Settles the open attempts whose outcome the host has recorded since, in the clone of `folder`.
Status settle_by_ticket(const std::string& folder, const TicketReader& recorded_outcome);

}  // namespace babelci::app
