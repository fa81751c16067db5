#pragma once

#include "handoff/receipt/receipt.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {

/// Holds a handoff against the world under `root`: each listed file, then each of the policy's
/// probes. Only the policy can name a command, or a file outside the root.
Result<receipt::Receipt> compare_with_world(const std::string& root, const Handoff& handoff,
                                            const Policy& policy, os::Console& console);

}  // namespace babelci::app
