// The commands that decide and record nothing.

#include "core/command/output.hpp"
#include "core/os/path.hpp"
#include "guard/commands/commands.hpp"
#include "guard/report/decision.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

constexpr Parameter intent_option{
    "--intent", "Try this rulebook, with no authorization or journal, rooted here", "FILE"};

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

Result<guard::Decision> decision_on(guard::Action action, const Arguments& arguments) {
  if (arguments.has("--intent"))
    return TRY(ProjectGuard::trying(arguments["--intent"])).decide(action);
  return TRY(guard_here(std::move(action))).decide();
}

Result<Exit> check(const Arguments& arguments, os::Console& console) {
  const guard::Decision decision =
      TRY(decision_on(TRY(action_from(arguments, console)), arguments));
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

Result<guard::PlanReview> review_of(const std::vector<guard::Action>& actions,
                                    const Arguments& arguments) {
  if (arguments.has("--intent"))
    return TRY(ProjectGuard::trying(arguments["--intent"])).review_plan(actions);
  CallGuard around = TRY(guard_here(guard::shell_action("")));
  guard::PlanReview review = TRY(around.projects().front().review_plan(actions));
  for (ProjectGuard& enclosing : std::span(around.projects()).subspan(1))
    tighten(review, TRY(enclosing.review_plan(actions)));
  return review;
}

Result<Exit> plan(const Arguments& arguments, os::Console& console) {
  const auto actions = TRY(TRY(load(arguments["FILE"], console)).parse_as(guard::read_plan));
  const guard::PlanReview review = TRY(review_of(actions, arguments));
  TRY(show({[&](const report::Style& style) { return report::plan_text(review, style); },
            [&] { return report::plan_json(review); }},
           arguments, console));
  return exit_for(review.verdict());
}

}  // namespace

Result<CallGuard> guard_here(guard::Action action, guard::Terms terms) {
  const std::string folder = TRY(os::current_folder());
  Result<CallGuard> around = CallGuard::open({std::move(action), folder}, std::move(terms));
  if (around && !around->projects().empty()) return around;
  // This says the same with paths from here, unless the fault is another project's.
  TRY(ProjectGuard::here());
  return around;
}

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
