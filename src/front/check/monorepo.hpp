#pragma once

#include "core/os/git.hpp"
#include "front/check/project.hpp"

/// Which projects one `check` covers, and what became of those that it no longer finds.
namespace babelci::app {

/// The projects below this one whose `.babel` git tracks.
Result<std::vector<os::Project>> projects_below(const os::Project& project, const os::Git& git);

/// An Error when a sparse checkout leaves out this project's files, or changed ones of a project
/// below it.
Status require_checked_out(const os::Project& project, const os::Git& git, const CheckRun& run);

/// Reports each handoff and policy file that the base has, and that no checked project took over.
Status add_removed_projects(const os::Project& project, const os::Git& git, const CheckRun& run,
                            report::Gate& gate);

}  // namespace babelci::app
