#include "guard/rules/scope.hpp"

#include <algorithm>

#include "guard/rules/path_match.hpp"

namespace babelci::guard {

std::vector<Touched> touched_by(const shell::Step& step) {
  std::vector<Touched> touched;
  if (!step.folder.empty() && !step.transparent) touched.push_back({step.folder});
  for (const shell::Write& write : step.writes)
    touched.push_back({shell::normalise(write.path), write.tree || write.selection});
  for (const shell::Read& read : step.reads) touched.push_back({shell::normalise(read.path)});
  return touched;
}

shell::Reading steps_in_project(shell::Reading reading, const shell::Surroundings& surroundings) {
  const auto is_in_project = [&](const Touched& touched) {
    return surroundings.in_project(touched.path) ||
           surroundings.in_project(shell::resolve(touched.path, surroundings.disk)) ||
           (touched.whole_tree && shell::inside(touched.path, surroundings.root));
  };
  // A clone carries the rulebook along, which must not keep a scratch one from being cleared away.
  const auto discards_a_scratch_clone = [&](const shell::Write& write) {
    if (write.use != shell::Use::removes || !write.tree || write.selection) return false;
    const std::string top = surroundings.facts().top(surroundings.root);
    return top == shell::resolve(write.path, surroundings.disk) && is_temporary(top, surroundings);
  };
  for (shell::Step& step : reading.steps) std::erase_if(step.writes, discards_a_scratch_clone);
  std::erase_if(reading.steps, [&](const shell::Step& step) {
    const std::vector<Touched> touched = touched_by(step);
    return std::none_of(touched.begin(), touched.end(), is_in_project);
  });
  // Nothing shows that what could not be read concerns this project.
  reading.unreadable.clear();
  return reading;
}

}  // namespace babelci::guard
