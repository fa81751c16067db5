#pragma once

#include <set>
#include <string>
#include <vector>

#include "box/commands/inputs.hpp"

namespace babelci::app {

struct FixScope {
  std::vector<const box::Box*> boxes;  ///< That the fix must stay in. None for any change.
  std::set<std::string> callers;
};

/// From `box shape`'s --only and --blame.
Result<FixScope> scope_of_fix(const Arguments& arguments, const box::Map& map,
                              os::Console& console);

}  // namespace babelci::app
