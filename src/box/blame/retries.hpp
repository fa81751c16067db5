#pragma once

#include <string>
#include <vector>

#include "box/blame/blame.hpp"

namespace babelci::box {

/// Marks each break that a later call made good, and notes where that is in doubt. A call that was
/// made good takes with it whatever broke inside it.
void mark_recovered(const std::vector<Call>& calls, std::vector<Break>& breaks,
                    std::vector<std::string>& notes);

}  // namespace babelci::box
