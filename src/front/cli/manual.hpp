#pragma once

#include <span>
#include <string>

#include "front/cli/groups.hpp"

namespace babelci::cli {

/// babelci(1), in roff.
std::string man_page(std::span<const Group> groups);

/// docs/commands.md: each command's usage and parameters, without its details and examples.
std::string markdown_reference(std::span<const Group> groups);

}  // namespace babelci::cli
