#pragma once

#include <string>

#include "core/os/project.hpp"

namespace babelci::app {

/// Up to two printable lines, each with its line break, on a project's box map and kept runs.
/// Empty when it has neither. Runs that are due are expired first.
Result<std::string> box_status(const os::Project& project);

}  // namespace babelci::app
