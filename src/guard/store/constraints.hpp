#pragma once

#include <vector>

#include "core/os/project.hpp"

namespace babelci::app {

struct HandoffConstraint {
  std::string id;
  std::string statement;
  bool is_must = false;
};

/// The constraints of the project's handoff, or nothing when there is no handoff.
Result<std::optional<std::vector<HandoffConstraint>>> handoff_constraints(
    const os::Project& project);

}  // namespace babelci::app
