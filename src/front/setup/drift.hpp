#pragma once

#include "core/os/project.hpp"
#include "handoff/history/gate.hpp"

/// Where the contract has fallen behind the notes.
namespace babelci::setup {

/// For `check`: one for each sentence that has changed or gone, and left a rule behind.
std::vector<history::Event> drift_events(const os::Project& project);

/// For `status`: those, and the sentences that have no rule yet. Printable.
std::vector<std::string> drift_lines(const os::Project& project);

}  // namespace babelci::setup
