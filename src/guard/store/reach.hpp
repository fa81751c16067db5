#pragma once

#include <string>
#include <vector>

#include "core/os/project.hpp"
#include "guard/rules/action.hpp"

namespace babelci::app {

/// The projects that an action reaches into from `folder`, apart from those that enclose `folder`.
std::vector<os::Project> projects_reached(const guard::Action& action, const std::string& folder);

}  // namespace babelci::app
