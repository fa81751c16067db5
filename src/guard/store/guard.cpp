#include "guard/store/guard.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/report/standing.hpp"
#include "guard/rules/plan.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

using guard::Decision;

std::string short_digest(std::string_view text) { return crypto::sha256(text).hex().substr(0, 32); }

json::Member call_mark(const ToolCall& call) {
  return {"call",
          short_digest(call.action.tool + '\0' + call.id + '\0' + guard::essence_of(call.action))};
}

/// The running attempts of this call. The same text may also be running in another folder.
Result<std::vector<std::string>> attempts_of(const ToolCall& call, guard::Store& state) {
  const json::Member mark = call_mark(call);
  std::map<std::string, std::vector<std::string>> by_folder;
  for (const json::Member& open : TRY(state.scan("open/"))) {
    if (open.value[mark.key] != mark.value) continue;
    by_folder[std::string(open.value["folder"].text())].push_back(open.key);
  }
  if (by_folder.size() == 1) return by_folder.begin()->second;
  return by_folder[short_digest(call.folder)];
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
  const json::Member mark = call_mark(call);
  std::vector<std::string> actions;
  for (const guard::Claim& claim : decision.claims) {
    if (!claim.once || (outcome == Outcome::failed && claim.decides_exit)) continue;
    Journal journal = TRY(Journal::write(project));
    os::sqlite::Transaction transaction = TRY(journal.begin());
    const json::Value earlier = TRY(journal.get("action/" + claim.action));
    if (!earlier.is_null() && earlier["status"].text() != "failed") continue;
    json::Object data = guard::claim_data(claim);
    data.set(mark.key, mark.value);
    TRY(journal.append("claimed", std::move(data)));
    TRY(transaction.commit());
    actions.push_back(claim.action);
  }
  return actions.empty() ? Status() : finish(project, actions, mark, outcome);
}

Result<guard::Standing> standing_in(const os::Project& project) {
  return TRY(Gate::open(project, project.root)).standing();
}

}  // namespace

bool has_contract(const os::Project& project) {
  if (!os::is_absent(project.file(contract_file))) return true;
  Result<Journal> journal = Journal::read(project);
  if (!journal) return true;
  const Result<json::Value> authorized = journal->get("contract");
  return !authorized || !authorized->is_null();
}

Result<Decision> decide_call(const os::Project& project, const ToolCall& call) {
  return TRY(Gate::open(project, call.folder)).decide(call.action);
}

Result<Decision> claim_call(const os::Project& project, const ToolCall& call) {
  Gate gate = TRY(Gate::open(project, call.folder));
  Decision decision = TRY(gate.decide_probing(call.action, {}));
  if (decision.allows() && !decision.claims.empty()) {
    decision =
        TRY(gate.claim(call.action, {}, {call_mark(call), {"folder", short_digest(call.folder)}}));
  }
  if (!decision.allows()) gate.log_denial(decision);
  return decision;
}

Status record_outcome(const os::Project& project, const ToolCall& call, Outcome outcome) {
  Journal journal = TRY(Journal::read(project));
  const std::vector<std::string> actions = TRY(attempts_of(call, journal));
  if (!actions.empty()) return finish(project, actions, call_mark(call), outcome);
  return has_contract(project) ? record_approved_call(project, call, outcome) : Status();
}

GuardOverview guard_overview(const os::Project& project) {
  if (!has_contract(project)) {
    return {{"There is no contract, so nothing is enforced."}, "Run `babelci guard init`."};
  }
  const Result<guard::Standing> standing = standing_in(project);
  if (!standing) return {{describe(standing.error())}, text::printable(standing.error().hint)};
  return {report::standing_overview(*standing), report::next_step(*standing)};
}

std::vector<std::string> guard_notes(const os::Project& project) {
  if (!has_contract(project)) return {};
  const Result<guard::Standing> standing = standing_in(project);
  if (standing) return report::standing_notes(*standing);
  return {"The guard's state cannot be read: " + describe(standing.error())};
}

}  // namespace babelci::app
