#include "guard/store/constraints.hpp"

#include "babelci/handoff.hpp"
#include "core/command/input.hpp"
#include "core/os/path.hpp"

namespace babelci::app {

Result<std::optional<std::vector<HandoffConstraint>>> handoff_constraints(
    const os::Project& project) {
  std::optional<std::vector<HandoffConstraint>> constraints;
  const std::string path = project.file("handoff.json");
  if (os::is_absent(path)) return constraints;
  const Source source = TRY(load_file(path));
  Handoff handoff = TRY(source.place(parse_handoff(source.text, Stage::draft)));
  constraints.emplace();
  for (Constraint& constraint : handoff.retained_constraints) {
    constraints->push_back({std::move(constraint.constraint_id), std::move(constraint.statement),
                            constraint.binding == Binding::must});
  }
  return constraints;
}

}  // namespace babelci::app
