#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/os/path.hpp"
#include "core/os/signing_key.hpp"
#include "front/check/monorepo.hpp"
#include "front/check/project.hpp"
#include "front/cli/commands.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

/// The files of any `.babel/` that the next commit would change in one of these ways.
Result<std::vector<std::string>> staged(const os::Git& git, const std::string& ways) {
  return git.list({"diff", "--cached", "--name-only", "--no-renames", "--relative",
                   "--diff-filter=" + ways, "--", ":(glob)**/.babel/**", ":(glob)**/.babel"});
}

/// `git rm --cached` deletes the handoff from the commit, and leaves it in the working tree.
Status add_staged_removals(const os::Project& project, const os::Git& git, report::Gate& gate) {
  for (const std::string& path : TRY(staged(git, "D"))) {
    if (!path.ends_with(handoff_file) || !os::exists(project.path(path))) continue;
    add_event(gate, project,
              {.change = history::of_whole_handoff(history::gate_rule("handoff-removed"),
                                                   "its removal is staged"),
               .file = path});
  }
  return {};
}

/// A project with policy files alone is checked as far as they go, unless a handoff is called for.
bool needs_handoff(const os::Project& project, const Arguments& arguments) {
  return !arguments.has("--if-staged") &&
         (arguments.has(require_option.key()) || os::exists(project.file(expectation_file)));
}

Result<std::vector<report::Gate>> check_all(const os::Project& project, const os::Git& git,
                                            CheckRun run) {
  const bool looks_below = !run.arguments.has("--only-here");
  TRY(require_checked_out(project, git, run));
  // Those below come first, since this project's handoff may have moved into one of them.
  std::vector<report::Gate> gates;
  for (const os::Project& below :
       looks_below ? TRY(projects_below(project, git)) : std::vector<os::Project>()) {
    std::optional<report::Gate> gate = TRY(check_project(below, run));
    if (gate) gates.push_back(*std::move(gate));
  }
  const std::optional<report::Gate> own = TRY(check_project(project, run));
  report::Gate top = own.value_or(report::Gate{.folder = project.from_here,
                                               .base_name = run.base.name,
                                               .base_commit = run.base.commit,
                                               .base_is_head = run.base.commit == run.base.head});
  TRY(add_removed_projects(project, git, run, top));
  if (run.arguments.has("--if-staged")) TRY(add_staged_removals(project, git, top));

  gates.insert(gates.begin(), std::move(top));
  const bool accepts_policy_alone = !needs_handoff(project, run.arguments);
  const auto has_result = [&](const report::Gate& gate) {
    if (gate.verified || gate.verdict == history::GateVerdict::fail) return true;
    return gate.checked_alone.empty() ? !gate.events.empty() : accepts_policy_alone;
  };
  if (std::none_of(gates.begin(), gates.end(), has_result))
    return load_project_handoff(project).error();
  // Beside a handoff's result, the folders below that have only sound policy files are noise.
  if (std::any_of(gates.begin(), gates.end(),
                  [](const auto& gate) { return gate.verified.has_value(); })) {
    const auto is_quiet = [](const auto& gate) { return !gate.verified && gate.events.empty(); };
    gates.erase(std::remove_if(gates.begin() + 1, gates.end(), is_quiet), gates.end());
  }
  return gates;
}

Result<Exit> run_check(const Arguments& arguments, os::Console& console) {
  os::take_signing_key();
  // A change that deletes .babel/ must fail the gate, not escape it.
  const os::Project project = TRY(os::project_or_here());
  const os::Git git = TRY(os::Git::open(project.root));
  if (arguments.has("--if-staged") && TRY(staged(git, "ACDMT")).empty()) {
    console.err("No change to .babel/ is staged, so nothing was checked.\n");
    return Exit::pass;
  }
  if (git.is_shallow()) return os::shallow_clone_error();

  const std::vector<report::Gate> gates =
      TRY(check_all(project, git, {arguments, console, TRY(choose_base(git, arguments))}));
  const auto detail = detail_of(arguments);
  TRY(show({[&](const report::Style& style) { return gate_text(gates, detail, style); },
            [&] { return report::gate_json(gates); }, [&] { return report::gate_sections(gates); }},
           arguments, console));
  return report::worst_verdict(gates) == history::GateVerdict::fail
             ? Exit::fail
             : exit_of(report::worst_change(gates), arguments);
}

constexpr Parameter check_parameters[] = {
    {"--base", "The branch that this change merges into; by default the main one", "REF"},
    {"--exact", "Compare with --base itself, not with where HEAD left it, as after a force push"},
    {"--event", "Without --base, take the base from this GitHub event", "FILE"},
    {"--only-here", "Leave out the projects in the folders below"},
    {"--if-staged", "Do nothing unless a change to .babel/ is staged, for a pre-commit hook"},
    {"--attest", "Also compare the handoff with the files, and run the base's probes"},
    require_option,
    strict_flag,
    verbose_flag,
    json_flag,
    format_option,
    report_option,
};

}  // namespace

constinit const Command check_command{
    "check",
    "The CI gate: verify, and diff along every commit since the base",
    "The expectation is read from the merge base, so a change cannot lower its own bar. A loss "
    "cannot hide behind later handoffs, and one that is restored by the end is a note. A "
    "retirement or a new task is REVIEW, for the owner to approve.\n"
    "It also checks each project in the folders below, and the worst verdict counts.",
    check_parameters,
    "babelci check\n"
    "babelci check --base origin/main --strict --format github\n"
    "babelci check --attest --report sarif=babelci.sarif",
    run_check};

}  // namespace babelci::app
