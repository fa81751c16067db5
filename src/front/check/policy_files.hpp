#pragma once

#include <string_view>
#include <vector>

#include "core/os/project.hpp"
#include "handoff/history/step.hpp"

/// The files of `.babel/` that belong to the other products.
namespace babelci::app {

std::vector<std::string_view> policy_file_names();

/// One event for each that is in the working tree, and that its own product would refuse.
std::vector<history::Event> faulty_policy_files(const os::Project& project);

}  // namespace babelci::app
