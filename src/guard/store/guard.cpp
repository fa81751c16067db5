#include "guard/store/guard.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/report/standing.hpp"
#include "guard/rules/entries.hpp"
#include "guard/rules/plan.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

using guard::Decision;

std::string short_digest(std::string_view text) { return crypto::sha256(text).hex().substr(0, 32); }

guard::Claimant claimant_of(const ToolCall& call) {
  return {short_digest(call.action.tool + '\0' + call.id + '\0' + guard::essence_of(call.action)),
          short_digest(call.folder)};
}

/// The running attempts of this call. The same text may also be running in another folder.
Result<std::vector<std::string>> attempts_of(const ToolCall& call, guard::Store& state) {
  const guard::Claimant claimant = claimant_of(call);
  std::map<std::string, std::vector<std::string>> by_folder;
  for (const guard::Attempt& open : TRY(guard::Records(state).open_attempts())) {
    if (open.claimant.is(claimant)) by_folder[open.claimant.folder].push_back(open.id);
  }
  return by_folder.size() == 1 ? by_folder.begin()->second : by_folder[claimant.folder];
}

/// Records a call that ran on its user's approval, which the host asked for.
Status record_approved_call(const os::Project& project, const ToolCall& call, Outcome outcome) {
  Gate gate = TRY(Gate::open(project, call.folder));
  const std::vector<guard::Rule>& rules = gate.contract().rules;
  if (std::none_of(rules.begin(), rules.end(),
                   [](const guard::Rule& rule) { return rule.once && rule.needs_approval; })) {
    return {};
  }
  // It has run, so whatever the decision is by now, its actions must not run again.
  const Decision decision = TRY(gate.decide(call.action));
  const guard::Claimant claimant = claimant_of(call);
  std::vector<std::string> actions;
  for (const guard::Claim& claim : decision.claims) {
    if (!claim.once || (outcome == Outcome::failed && claim.decides_exit)) continue;
    Journal journal = TRY(Journal::write(project));
    os::sqlite::Transaction transaction = TRY(journal.begin());
    const auto earlier = TRY(guard::Records(journal).attempt(claim.action));
    if (earlier && earlier->outcome != Outcome::failed) continue;
    TRY(journal.append(guard::entry::claimed(claim, claimant)));
    TRY(transaction.commit());
    actions.push_back(claim.action);
  }
  return actions.empty() ? Status() : finish(project, actions, claimant, outcome);
}

Result<guard::Standing> standing_in(const os::Project& project) {
  return TRY(Gate::open(project, project.root)).standing();
}

}  // namespace

bool has_contract(const os::Project& project) {
  if (!os::is_absent(project.file(contract_file))) return true;
  Result<Journal> journal = Journal::read(project);
  if (!journal) return true;
  const auto authorized = guard::Records(*journal).last_authorized();
  return !authorized || authorized->has_value();
}

Result<Decision> decide_call(const os::Project& project, const ToolCall& call) {
  return TRY(Gate::open(project, call.folder)).decide(call.action);
}

Result<Decision> claim_call(const os::Project& project, const ToolCall& call) {
  Gate gate = TRY(Gate::open(project, call.folder));
  Decision decision = TRY(gate.decide_probing(call.action, {}));
  if (decision.allows() && !decision.claims.empty()) {
    decision = TRY(gate.claim(call.action, {}, claimant_of(call)));
  }
  if (!decision.allows()) gate.log_denial(decision);
  return decision;
}

Status record_outcome(const os::Project& project, const ToolCall& call, Outcome outcome) {
  Journal journal = TRY(Journal::read(project));
  const std::vector<std::string> actions = TRY(attempts_of(call, journal));
  if (!actions.empty()) return finish(project, actions, claimant_of(call), outcome);
  return has_contract(project) ? record_approved_call(project, call, outcome) : Status();
}

GuardOverview guard_overview(const os::Project& project) {
  if (!has_contract(project)) {
    return {{"There is no contract, so nothing is enforced."}, "Run `babelci guard init`."};
  }
  const Result<guard::Standing> standing = standing_in(project);
  if (!standing)
    return {{describe(standing.error())},
            text::printable(standing.error().hint),
            json::Object{{"error", describe(standing.error())}}};
  return {report::standing_overview(*standing), report::next_step(*standing),
          report::standing_json(*standing)};
}

std::vector<std::string> guard_notes(const os::Project& project) {
  if (!has_contract(project)) return {};
  const Result<guard::Standing> standing = standing_in(project);
  if (standing) return report::standing_notes(*standing);
  return {"The guard's state cannot be read: " + describe(standing.error())};
}

}  // namespace babelci::app
