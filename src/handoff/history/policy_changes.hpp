#pragma once

#include <string>
#include <vector>

#include "handoff/history/step.hpp"

namespace babelci::history {

/// Whether a change of one key, or of one entry in its list, may allow more. A side that is absent
/// is null, and `whole` is the file as it is afterwards.
using Loosens = bool (*)(std::string_view key, const json::Value& before, const json::Value& after,
                         const json::Value& whole);

/// Lists what was removed from or changed in a policy file such as `.babel/intent.json`, and what
/// was added to it that allows more. `after` is null when the file is gone. A file's own `judge`,
/// if it has one, decides instead.
std::vector<Event> policy_changes(const std::string& file, const json::Value& before,
                                  const json::Value& after, Loosens judge = nullptr);

}  // namespace babelci::history
