#pragma once

#include "core/command/input.hpp"
#include "core/os/project.hpp"
#include "guard/rules/contract.hpp"

namespace babelci::app {

/// Reads a project's contract, runs its examples, and follows its links to the handoff.
Result<guard::Contract> validate_contract(const os::Project& project, const Source& source);

}  // namespace babelci::app
