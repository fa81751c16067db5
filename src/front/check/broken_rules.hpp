#pragma once

#include "core/os/project.hpp"
#include "handoff/history/step.hpp"

namespace babelci::app {

/// The places where the change from `base` to the working tree breaks a rule on written files. The
/// rules are those of the working tree's contract, if it is of version 0.2. `base_place` is where
/// `.babel` was at the base.
std::vector<history::Event> broken_rules(const os::Project& project, const json::Value& contract,
                                         const std::string& base, const std::string& base_place);

}  // namespace babelci::app
