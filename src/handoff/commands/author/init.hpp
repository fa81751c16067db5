#pragma once

#include "core/os/project.hpp"

/// The steps of `init`, and their undoing.
namespace babelci::app {

/// Writes the first handoff and expectation into an existing `.babel/`, where it has none.
Status start_handoff(const os::Project& project);
/// Whether both files are just as `start_handoff` wrote them.
bool has_blank_handoff(const os::Project& project);

Status register_merge_driver(const os::Project& project);
bool has_merge_driver(const os::Project& project);
/// Whether `.babel/.gitattributes` does, whatever this clone's settings say.
bool names_merge_driver(const os::Project& project);
Status remove_merge_driver(const os::Project& project);

}  // namespace babelci::app
