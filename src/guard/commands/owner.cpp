// The commands that only the owner runs.

#include <algorithm>

#include "core/base/time.hpp"
#include "core/json/reader.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/rules/builtin.hpp"
#include "guard/rules/entries.hpp"
#include "guard/rules/matching.hpp"
#include "guard/store/attempt.hpp"
#include "guard/store/constraints.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

Status check_links(const Gate& gate) {
  const std::vector<guard::Rule>& rules = gate.contract().rules;
  const auto is_linked = [](const guard::Rule& rule) { return !rule.constraint.empty(); };
  if (std::none_of(rules.begin(), rules.end(), is_linked)) return {};
  const auto constraints = TRY(handoff_constraints(gate.project()));
  for (std::size_t i = 0; constraints && i < rules.size(); ++i) {
    if (!is_linked(rules[i]) || guard::find_id(*constraints, rules[i].constraint)) continue;
    return Error{
        text::format("the handoff has no constraint \"{}\"", text::excerpt(rules[i].constraint)),
        "Add it with `babelci add must`, or take the link out of the rule.",
        text::format("$.rules[{}].constraint", i)};
  }
  return {};
}

/// Things that the owner should know before relying on the contract.
Result<std::string> remarks(Gate& gate) {
  std::string out;
  const auto check_watch = [&](std::string_view kind, const auto& item) -> Status {
    if (item.watch.empty()) return {};
    const FileDigests files = TRY(watched_files(item.watch, gate.surroundings()));
    if (!files.empty()) return {};
    out += text::format("Note: {} {} watches no file that exists.\n", kind, text::excerpt(item.id));
    return {};
  };
  for (const guard::Evidence& evidence : gate.contract().evidence) {
    TRY(check_watch("evidence", evidence));
  }
  const guard::Situation situation = gate.situation(*TRY(gate.state()));
  for (const guard::Assumption& assumption : gate.contract().assumptions) {
    TRY(check_watch("assumption", assumption));
    const bool held = TRY(guard::still_holds(assumption, situation));
    if (held) continue;
    out += text::format("Confirmed assumption {} for its files as they are now: {}\n",
                        text::excerpt(assumption.id), text::excerpt(assumption.statement, 300));
  }
  return out;
}

Result<Exit> authorize(const Arguments& /*arguments*/, os::Console& console) {
  Gate gate = TRY(Gate::here());
  const guard::Contract& contract = gate.contract();
  shell::Surroundings from_root = gate.surroundings();
  from_root.folder = from_root.root;
  TRY(gate.source().place(guard::check_examples(contract, from_root)));
  TRY(gate.source().place(check_links(gate)));
  const std::string notes = TRY(remarks(gate));
  Journal journal = TRY(Journal::write(gate.project()));
  guard::Authorized authorized{contract.digest};
  for (const guard::Assumption& assumption : contract.assumptions) {
    authorized.assumptions[assumption.id] =
        TRY(gate.situation(journal).digest_of(assumption.watch));
  }
  TRY(journal.record(guard::entry::authorized(authorized)));
  console.out(text::format("Authorized {}: {}.\n{}", text::printable(gate.source().name),
                           text::count(contract.rules.size(), "rule"), notes));
  return Exit::pass;
}

constexpr Parameter approve_parameters[] = {
    {"RULE", "A rule that needs approval, or runs once", {}, Parameter::Count::required},
    {"--action", "Approve only the action with this id, which the guard's answer gives", "ID"},
    {"--expires-in", "How long it lasts unused (default 900)", "SECONDS"}};

Status check_approvable(const guard::Contract& contract, const std::string& id) {
  std::vector<std::string_view> approvable;
  for (const guard::Rule& rule : contract.rules) {
    if (rule.once || rule.needs_approval) approvable.push_back(rule.id);
  }
  if (id == guard::key_rule ||
      std::find(approvable.begin(), approvable.end(), id) != approvable.end()) {
    return {};
  }
  if (guard::find_id(contract.rules, id) != nullptr) {
    return Error{text::format("rule {} takes no approval", text::excerpt(id)),
                 "To lift it, edit .babel/intent.json and run `babelci guard authorize`."};
  }
  return Error{text::format("the contract has no rule \"{}\"", text::excerpt(id)),
               approvable.empty() ? "None of its rules takes an approval."
                                  : json::suggestion(id, approvable)};
}

Result<Exit> approve(const Arguments& arguments, os::Console& console) {
  const std::int64_t lifetime = TRY(arguments.integer("--expires-in", 1, 604'800)).value_or(900);
  const std::optional<std::string> action = arguments.value("--action");
  if (action && (action->size() != 16 ||
                 action->find_first_not_of("0123456789abcdef") != std::string::npos)) {
    return Error{text::format("'{}' is not an action's id", text::excerpt(*action)),
                 "Copy the 16 hex digits from the guard's answer."};
  }
  Gate gate = TRY(Gate::here());
  TRY(gate.require_authorization());
  TRY(check_approvable(gate.contract(), arguments["RULE"]));
  const std::int64_t expires = os::now_seconds() + lifetime;
  TRY(TRY(Journal::write(gate.project()))
          .record(guard::entry::approved(
              {arguments["RULE"], action, gate.contract().digest, expires})));
  console.out(text::format("Approved {} under rule {}, until {}.\n",
                           action ? "action " + *action : "one action",
                           text::excerpt(arguments["RULE"]), iso_time(expires)));
  return Exit::pass;
}

constexpr Parameter reconcile_parameters[] = {
    {"ID", "The action's id, the start of it, or its rule", {}, Parameter::Count::required},
    {"--succeeded", "It took effect, so a repeat is blocked"},
    {"--failed", "It did not take effect, so it may be tried again"}};

Result<guard::Attempt> find_attempt(guard::Store& state, const std::string& id) {
  std::vector<guard::Attempt> found = TRY(guard::Records(state).open_attempts());
  std::erase_if(found, [&](const guard::Attempt& open) {
    return id.empty() || (!open.id.starts_with(id) && open.rule != id);
  });
  if (found.size() == 1) return found[0];
  return Error{
      text::format("{} with an unknown outcome goes by '{}'",
                   found.empty() ? "no action" : "more than one action", text::excerpt(id)),
      "`babelci guard status` lists them with their ids."};
}

Result<Exit> reconcile_attempt(const Arguments& arguments, os::Console& console) {
  const bool succeeded = arguments.has("--succeeded");
  const bool told = succeeded || arguments.has("--failed");
  if (succeeded && arguments.has("--failed")) {
    return Error{"--succeeded contradicts --failed", "Give one of them."};
  }
  Gate gate = TRY(Gate::here());
  const guard::Attempt attempt = TRY(find_attempt(*TRY(gate.state()), arguments["ID"]));
  const std::string name = text::format("`{}`", text::excerpt(attempt.summary));
  const auto running = RunningMark::state_of(gate.project(), attempt.claimant.token);
  if (running == RunningMark::State::guard_running ||
      (running == RunningMark::State::program_running && !told)) {
    return Error{name + " is still running", "Wait for it to end, or end it."};
  }
  if (!told) TRY(gate.require_authorization());
  const Outcome outcome = !told       ? TRY(probe(gate, attempt))
                          : succeeded ? Outcome::succeeded
                                      : Outcome::failed;
  if (outcome == Outcome::unknown) {
    console.out(
        text::format("The probe cannot tell what became of {}.\n"
                     "Find out, then add --succeeded or --failed.\n",
                     name));
    return Exit::review;
  }
  const bool settled = TRY(reconcile(gate.project(), attempt, outcome, told ? "owner" : "probe"));
  if (!settled) return Error{name + " was settled in the meantime", "See `babelci guard log`."};
  console.out(text::format("Recorded that {} {}.\n", name,
                           outcome == Outcome::succeeded ? "succeeded: it will not run again"
                                                         : "failed: it may run again"));
  if (running == RunningMark::State::program_running) {
    console.out("Note: a process that it started is still running.\n");
  }
  return Exit::pass;
}

}  // namespace

constinit const Command guard_authorize_command{
    "guard authorize",
    "Put the contract into force (owner)",
    "Checks the rules' examples, then records the contract's digest and the files that its "
    "assumptions watch. Until then, and after any change to the contract, every action is blocked.",
    {},
    "babelci guard authorize",
    authorize};

constinit const Command guard_approve_command{
    "guard approve",
    "Let one held action through (owner)",
    "An approval is used up by one action, and ends when it expires or the contract changes. It "
    "also lets an action that runs once, and has succeeded, run one more time.",
    approve_parameters,
    "babelci guard approve deploy\nbabelci guard approve deploy --action 5f0c2a9be1d34c77",
    approve};

constinit const Command guard_reconcile_command{
    "guard reconcile",
    "Say what became of an action whose outcome is unknown (owner)",
    "With neither flag, the rule's probe is asked. Exit 3 if the probe cannot tell.",
    reconcile_parameters,
    "babelci guard reconcile 5f0c2a9be1d34c77 --succeeded",
    reconcile_attempt};

}  // namespace babelci::app
