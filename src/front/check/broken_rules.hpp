#pragma once

#include "core/os/project.hpp"
#include "handoff/history/step.hpp"

namespace babelci::app {

/// The places where the change from `base` to the working tree breaks a rule on written files. The
/// rules are those of the working tree's contract, if it is of version 0.2.
std::vector<history::Event> broken_rules(const os::Project& project, const json::Value& contract,
                                         const std::string& base);

}  // namespace babelci::app
