#pragma once

#include <span>
#include <string>

#include "front/cli/groups.hpp"

namespace babelci::cli {

/// babelci(1), in roff.
std::string man_page(std::span<const Group> groups);

}  // namespace babelci::cli
