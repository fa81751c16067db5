#include "core/os/path.hpp"
#include "guard/rules/packs.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {

std::optional<ProjectGuard> ProjectGuard::of_default_packs(const std::string& start,
                                                           const std::string& folder) {
  const std::optional<os::Checkout> checkout = os::find_checkout(start);
  const std::string root = checkout ? checkout->top : start;
  const os::Project project = os::find_project(start).value_or(os::Project{root, root});
  if (os::exists(project.file("intent.ended.json"))) return std::nullopt;
  ProjectGuard defaults({root, root}, folder);
  defaults.contracts_.footing = guard::Footing::authorized;
  guard::Contract& contract = defaults.contracts_.on_disk.emplace();
  for (const guard::Pack& pack : guard::packs()) contract.packs.push_back(&pack);
  return defaults;
}

}  // namespace babelci::app
