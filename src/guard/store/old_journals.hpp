#pragma once

#include <vector>

#include "core/os/memory.hpp"

namespace babelci::app {

/// Merges the journals that release 0.3.0 left in `.babel/state/` of each worktree into the clone's
/// own, and renames them. Gives an Error for each that could not be merged, and was left alone.
std::vector<Error> merge_old_journals(const os::Memory& memory,
                                      const std::vector<os::Checkout>& other_worktrees);

}  // namespace babelci::app
