// The commands that decide and record nothing.

#include "core/command/output.hpp"
#include "guard/commands/commands.hpp"
#include "guard/report/decision.hpp"
#include "guard/store/gate.hpp"

namespace babelci::app {
namespace {

constexpr Parameter intent_option{
    "--intent", "Try this contract, with no authorization or journal, rooted here", "FILE"};

constexpr Parameter check_parameters[] = {
    {"-c,--command", "Decide this shell command, and read no input", "TEXT"},
    intent_option,
    json_flag};

Result<guard::Action> action_from(const Arguments& arguments, os::Console& console) {
  if (arguments.has("--command")) return guard::shell_action(arguments["--command"]);
  return TRY(load("-", console)).parse_as([](const json::Value& value) {
    return guard::read_action(value);
  });
}

Result<Exit> check(const Arguments& arguments, os::Console& console) {
  Gate gate = TRY(Gate::from(arguments));
  const guard::Decision decision = TRY(gate.decide(TRY(action_from(arguments, console))));
  TRY(show({[&](const report::Style& style) { return report::decision_text(decision, style); },
            [&] { return report::decision_json(decision); }},
           arguments, console));
  return exit_for(decision.verdict);
}

constexpr Parameter plan_parameters[] = {
    {"FILE",
     "A JSON list of actions or shell commands, or - for standard input",
     {},
     Parameter::Count::required},
    intent_option,
    json_flag};

Result<Exit> plan(const Arguments& arguments, os::Console& console) {
  Gate gate = TRY(Gate::from(arguments));
  const auto actions = TRY(TRY(load(arguments["FILE"], console)).parse_as(guard::read_plan));
  guard::PlanReview review =
      TRY(guard::review_plan(gate.contract(), actions, gate.situation(*TRY(gate.state()))));
  for (guard::Decision& step : review.steps) gate.quote_constraints(step);
  TRY(show({[&](const report::Style& style) { return report::plan_text(review, style); },
            [&] { return report::plan_json(review); }},
           arguments, console));
  return exit_for(review.verdict());
}

}  // namespace

constinit const Command guard_check_command{
    "guard check",
    "Decide one action, and record nothing",
    "Reads {\"tool\": ..., \"input\": ...} from standard input.\n"
    "Exit 0 is ALLOW, 1 is BLOCK, 3 is REVALIDATION_REQUIRED, and 2 means that it could not check.",
    check_parameters,
    "babelci guard check -c 'git push --force'\n"
    "babelci guard check --intent draft.json --json < action.json",
    check};

constinit const Command guard_plan_command{
    "guard plan",
    "Check a list of actions before any of them runs",
    "Decides each step as if those before it had succeeded. It finds forbidden steps, repeats, "
    "evidence that is needed before it is produced or after an edit has spoilt it, and criteria "
    "that no step reaches. The exit code is that of the strictest answer.",
    plan_parameters,
    "babelci guard plan plan.json",
    plan};

}  // namespace babelci::app
