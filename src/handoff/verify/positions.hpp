#pragma once

#include <string_view>

#include "babelci/verify.hpp"

namespace babelci {

/// Gives each finding that has a JSON path its line and column in `text`.
void add_positions(Verification& result, std::string_view text);

}  // namespace babelci
