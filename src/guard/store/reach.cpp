#include "guard/store/reach.hpp"

#include <set>

#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "guard/rules/scope.hpp"
#include "guard/store/disk.hpp"

namespace babelci::app {

std::vector<os::Project> projects_reached(const guard::Action& action, const std::string& folder) {
  const RealDisk disk;
  const shell::Reading reading =
      guard::read_steps(action, {folder, folder, os::environment("HOME").value_or(""), disk});
  std::set<std::string> roots;
  std::set<std::string> visited;
  std::vector<std::string> trees;
  for (const shell::Step& step : reading.steps) {
    for (const guard::Touched& touched : guard::touched_by(step)) {
      if (touched.whole_tree) trees.push_back(touched.path);
      // Each folder on the way up is looked at once, however many files lie in it.
      for (std::string here = touched.path;
           !shell::inside(here, folder) && visited.insert(here).second;
           here = os::parent_of(here)) {
        if (os::holds_project(here)) roots.insert(os::resolve(here));
      }
    }
  }

  const std::optional<os::Checkout> checkout =
      trees.empty() ? std::nullopt : os::find_checkout(folder);
  for (const os::Project& project :
       checkout ? os::remembered_projects(*checkout) : std::vector<os::Project>()) {
    for (const std::string& tree : trees) {
      if (shell::inside(tree, project.root) && !shell::inside(project.root, folder))
        roots.insert(project.root);
    }
  }
  std::vector<os::Project> projects;
  projects.reserve(roots.size());
  for (const std::string& root : roots) projects.push_back({root, root});
  return projects;
}

}  // namespace babelci::app
