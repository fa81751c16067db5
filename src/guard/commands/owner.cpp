// The owner's word on one action: approve and reconcile.

#include <algorithm>

#include "core/base/time.hpp"
#include "core/json/reader.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/rules/builtin.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/attempt.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

using guard::Outcome;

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
  return Error{text::format("the rulebook has no rule \"{}\"", text::excerpt(id)),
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
  ProjectGuard guarded = TRY(ProjectGuard::here());
  if (guarded.contracts().footing == guard::Footing::blocks_everything)
    return guarded.authorized().error();
  if (!check_approvable(*guarded.in_force().back(), arguments["RULE"]))
    TRY(check_approvable(guarded.contract(), arguments["RULE"]));
  const std::int64_t expires = os::now_seconds() + lifetime;
  TRY(TRY(Journal::write(guarded.memory()))
          .record(guard::entry::approved(
              {arguments["RULE"], action, guarded.contract().digest, expires})));
  console.out(text::format("Approved {} under rule {}, until {}.\n",
                           action ? "action " + *action : "one action",
                           text::excerpt(arguments["RULE"]), iso_time(expires)));
  return Exit::pass;
}

constexpr Parameter reconcile_parameters[] = {
    {"ID", "The action's id, the start of it, or its rule", {}, Parameter::Count::required},
    {"--succeeded", "It took effect, so a repeat is blocked"},
    {"--failed", "It did not take effect, so it may be tried again"}};

Result<guard::Attempt> find_attempt(const guard::Records& records, const std::string& id) {
  std::vector<guard::Attempt> found = TRY(records.open_attempts());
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
  ProjectGuard guarded = TRY(ProjectGuard::here());
  const guard::Attempt attempt = TRY(find_attempt(guarded.records(), arguments["ID"]));
  const std::string name = text::format("`{}`", text::excerpt(attempt.summary));
  const auto running = RunningMark::state_of(guarded.memory(), attempt.claimant.token);
  if (running == RunningMark::State::guard_running ||
      (running == RunningMark::State::program_running && !told)) {
    return Error{name + " is still running", "Wait for it to end, or end it."};
  }
  const Outcome outcome = !told       ? TRY(probe(guarded, attempt))
                          : succeeded ? Outcome::succeeded
                                      : Outcome::failed;
  if (outcome == Outcome::unknown) {
    console.out(
        text::format("The probe cannot tell what became of {}.\n"
                     "Find out, then add --succeeded or --failed.\n",
                     name));
    return Exit::review;
  }
  const bool settled = TRY(reconcile(guarded.memory(), attempt, outcome, told ? "owner" : "probe"));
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

constinit const Command guard_approve_command{
    "guard approve",
    "Let one deferred action through (owner)",
    "An approval is used up by one action, and ends when it expires or the rulebook changes. It "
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
