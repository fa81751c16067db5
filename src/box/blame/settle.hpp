#pragma once

#include <vector>

#include "box/blame/draft.hpp"

namespace babelci::box {

/// Loosens a draft until it blames none of the runs that it was drafted from. An error that those
/// runs survived becomes an expected one, unless it is a tool's.
Status settle(Draft& draft, const std::vector<std::vector<const trace::Span*>>& good_runs);

}  // namespace babelci::box
