#pragma once

#include <string>
#include <vector>

#include "handoff/history/step.hpp"

namespace babelci::history {

/// Lists what was removed from or changed in a policy file such as `.babel/intent.json`, and what
/// was added to it that allows more. `after` is null when the file is gone.
std::vector<Event> policy_changes(const std::string& file, const json::Value& before,
                                  const json::Value& after);

}  // namespace babelci::history
