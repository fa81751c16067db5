#pragma once

#include <vector>

#include "babelci/json.hpp"

namespace babelci::trace {

/// The value that was spread over keys such as `0.role` and `0.tool_calls.1.name`. Numbers make a
/// list, with no gaps. Of two values for one place, the outer and then the earlier stays.
json::Value gather(std::vector<json::Member> parts);

}  // namespace babelci::trace
