#include "handoff/commands/author/brief.hpp"

#include "core/base/cure.hpp"
#include "core/command/output.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/prompt_rules.hpp"
#include "transcript/commands/commands.hpp"

namespace babelci::app {
namespace {

author::BriefSection prompt_rules_section(const os::Project& project,
                                          const author::BriefInput& input) {
  author::BriefSection section{"From the user's prompts, and not yet in this handoff", {}};
  const Result<std::vector<author::PromptRule>> rules = prompt_rules(project);
  if (!rules) return {section.heading, {"They cannot be read: " + describe(rules.error())}};
  for (const author::PromptRule& rule : lacking(*rules, input.handoff, input.expectation)) {
    // The brief shows a pinned constraint in any case.
    if (input.expectation != nullptr &&
        author::is_pinned(*input.expectation, {ItemKind::constraint, rule.id}))
      continue;
    section.lines.push_back(text::format("{}{}: {}", rule.id.empty() ? "" : "[" + rule.id + "] ",
                                         name_of(rule.binding), rule.text));
  }
  return section;
}

/// What binds an agent here because another project encloses this one.
author::BriefSection enclosing_section(const os::Project& outer, const os::Project& project) {
  author::BriefSection section{
      "MUST, from the enclosing project in " + os::relative_to(outer.root, project.root), {}};
  const ProjectState state = read_project(outer);
  const author::BriefInput input{state.sound_handoff(), state.policy.expectation()};
  if (input.handoff == nullptr && os::exists(outer.file(handoff_file)))
    section.lines.emplace_back("Its handoff cannot be read. Run `babelci verify` there.");
  for (const auto& more :
       {must_lines(input), prompt_rules_section(outer, input).lines, guard_notes(outer)})
    section.lines.insert(section.lines.end(), more.begin(), more.end());
  return section;
}

Result<Exit> run_brief(const Arguments& arguments, os::Console& console) {
  const auto budget = TRY(arguments.integer("--max-chars", 1, 1'000'000'000));
  if (const auto session = arguments.value("--session"))
    return brief_session(*session, budget, arguments, console);
  const ProjectBrief result = brief_project(TRY(os::require_project()), budget);
  const auto json = [&] {
    return json::Object{{"schema", "babel-brief/0.1"},
                        {"verdict", verdict_for(result.exit)},
                        {"markdown", result.brief.markdown},
                        {"omitted", result.brief.omitted},
                        {"omitted_musts", result.brief.omitted_musts}};
  };
  TRY(show({[&](const report::Style&) { return result.brief.markdown; }, json}, arguments,
           console));
  return result.exit;
}

constexpr Parameter brief_parameters[] = {
    {"--session", "Brief a past session in place of the handoff: its file, or `latest`", "FILE"},
    {"--max-chars", "Leave out the least important lines to fit, and say so", "N"},
    json_flag,
};

}  // namespace

ProjectBrief brief_project(const os::Project& project, std::optional<std::size_t> budget,
                           const std::set<std::string, std::less<>>& already_read) {
  author::BriefInput input;
  Exit exit = Exit::pass;
  const auto unreadable = [&](const Error& error) {
    input.problems.push_back(with_cure(error));
    exit = Exit::could_not_check;
  };
  const ProjectState state = read_project(project);
  const Policy& policy = state.policy;
  if (state.policy_problem) unreadable(*state.policy_problem);
  input.expectation = policy.expectation();
  const Result<HandoffReading>& reading = state.reading;
  if (reading) {
    const Verification verification = verify(*reading, policy.options());
    for (std::string& problem : author::problems_of(verification))
      input.problems.push_back(std::move(problem));
    if (!verification.passed()) exit = worse(exit, Exit::fail);
    if (reading->violations.empty()) input.handoff = &reading->handoff;
  } else {
    unreadable(reading.error());
  }
  input.urgent.push_back(prompt_rules_section(project, input));
  for (const os::Project& outer : os::projects_around(project.root)) {
    if (outer.root != project.root) input.enclosing.push_back(enclosing_section(outer, project));
  }
  input.urgent.push_back({"From the guard", guard_notes(project)});
  input.already_read = already_read;
  return {author::brief(input, budget), exit};
}

constinit const Command brief_command{
    "brief",
    "Print the verified handoff as Markdown, for the next agent",
    "MUSTs come first, word for word. A handoff that fails is labelled so and exits 1, and pinned "
    "constraints that it lost are shown from the expectation.\n"
    "After the MUSTs come any failure and what the guard knows, blocking questions, decisions, "
    "required facts, next steps, dead ends, SHOULDs, other questions, the summary, progress, other "
    "facts and files. Line breaks and control characters in a statement are escaped, but Markdown "
    "is not.\n"
    "--max-chars drops whole lines. After the MUSTs and what is urgent, it keeps the summary and "
    "the five newest decisions. If a MUST has to go, the brief says INCOMPLETE.",
    brief_parameters,
    "babelci brief\n"
    "babelci brief --max-chars 4000\n"
    "babelci brief --session latest",
    run_brief};

}  // namespace babelci::app
