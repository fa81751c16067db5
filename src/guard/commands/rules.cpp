#include "guard/report/rules.hpp"

#include "core/command/output.hpp"
#include "core/os/path.hpp"
#include "guard/commands/commands.hpp"
#include "guard/store/constraints.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

report::RuleList rules_of(const ProjectGuard& guarded) {
  report::RuleList list{guarded.project().file(contract_file),
                        guard::list_rules(guarded.in_force())};
  // A handoff that cannot be read costs only the quotations.
  if (const auto constraints = handoff_constraints(guarded.project());
      constraints && *constraints) {
    for (const HandoffConstraint& each : **constraints)
      list.constraints.emplace_back(each.id, each.statement);
  }
  return list;
}

Result<Exit> show_rules(const Arguments& arguments, os::Console& console) {
  const ProjectGuard nearest = TRY(ProjectGuard::here());
  std::vector<report::RuleList> lists{rules_of(nearest)};
  const std::string folder = TRY(os::current_folder());
  for (const os::Project& project : os::projects_around(nearest.project().root)) {
    if (project.root == nearest.project().root) continue;
    const std::optional<ProjectGuard> outer = TRY(ProjectGuard::find(
        {project.root, os::relative_to(project.root, folder)}, folder, Concern::enclosing));
    if (outer) lists.push_back(rules_of(*outer));
  }
  TRY(show({[&](const report::Style& style) { return report::rules_text(lists, style); },
            [&] { return report::rules_json(lists); }},
           arguments, console));
  return Exit::pass;
}

constexpr Parameter listing_parameters[] = {json_flag};

}  // namespace

constinit const Command guard_rules_command{
    "guard rules",
    "List the rules in force, and where each came from",
    "A rule comes from a sentence of the notes, a constraint, a pack or the rulebook itself. Those "
    "of enclosing projects are listed too.",
    listing_parameters,
    "babelci guard rules",
    show_rules};

}  // namespace babelci::app
