#include <algorithm>

#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/report/decision.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/attempt.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

using guard::Outcome;

constexpr auto did_not_run = static_cast<Exit>(125);

constexpr Parameter run_parameters[] = {
    {"--key", "Run once for this key, whatever the command's words are", "KEY"},
    {"COMMAND", "The program and its arguments", {}, Parameter::Count::at_least_one}};

int exit_status(const os::Ending& ending) {
  return ending.kind == os::Ending::Kind::exited ? ending.code : 128 + ending.code;
}

Outcome outcome_of(const Result<Attended>& ran) {
  if (!ran) return Outcome::failed;
  return ran->interrupted ? Outcome::unknown : guard::outcome_of_exit(exit_status(ran->ending));
}

Status record(CallGuard& around, const guard::Decision& decision, Outcome outcome) {
  const auto is_once = [](const guard::Claim& claim) { return claim.once; };
  if (std::any_of(decision.claims.begin(), decision.claims.end(), is_once))
    return around.finish(outcome);
  return TRY(Journal::write(around.projects().front().memory()))
      .record(guard::entry::ran(decision.summary, outcome));
}

Result<Exit> decide_and_run(const Arguments& arguments, os::Console& console) {
  const std::vector<std::string>& argv = arguments.values("COMMAND");
  const guard::Terms terms{arguments.value("--key").value_or("")};
  if (arguments.has("--key") && terms.key.empty()) {
    return Error{"--key is empty", "Give it a value. Is the variable that supplies it set?"};
  }
  CallGuard around = TRY(guard_here(guard::program_action(argv), terms));
  around.attend();
  const guard::Decision decision = TRY(around.claim());
  if (!decision.allows()) {
    console.err(report::decision_text(decision));
    return did_not_run;
  }
  if (const std::string advice = report::advice_text(decision); !advice.empty())
    console.err(advice + "\n");
  const Result<Attended> ran = run_attended(argv);
  if (const Status recorded = record(around, decision, outcome_of(ran)); !recorded) {
    console.err("babelci: the command has ended, but its outcome could not be recorded\n");
    console.error(recorded.error());
  }
  return static_cast<Exit>(exit_status(TRY(ran).ending));
}

Result<Exit> run_command(const Arguments& arguments, os::Console& console) {
  const Result<Exit> exit = decide_and_run(arguments, console);
  if (exit) return *exit;
  console.error(exit.error());
  return did_not_run;
}

}  // namespace

constinit const Command guard_run_command{
    "guard run",
    "Run a command if the rulebook allows it, and record the outcome",
    "An action that runs once is claimed on disk before it starts, so that neither a retry, a "
    "race nor a crash runs it twice.\n"
    "The exit code is the command's, or 125 when the guard did not run it.",
    run_parameters,
    "babelci guard run -- make deploy\n"
    "babelci guard run --key invoice-1042 -- ./send-invoice 1042",
    run_command};

}  // namespace babelci::app
