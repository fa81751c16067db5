#pragma once

#include "core/os/project.hpp"
#include "handoff/history/log.hpp"

namespace babelci::app {

/// The story of one item or of all, up to the commit `tip` or else the working tree.
Result<history::Log> project_log(const os::Project& project, const std::optional<std::string>& only,
                                 const std::optional<std::string>& tip = {});

}  // namespace babelci::app
