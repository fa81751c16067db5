#pragma once

#include <span>
#include <string>

#include "front/cli/groups.hpp"

/// Scripts that complete commands, options and their listed values, and otherwise file names.
namespace babelci::cli {

std::string bash_completion(std::span<const Entry> entries);
std::string zsh_completion(std::span<const Entry> entries);
std::string fish_completion(std::span<const Entry> entries);

}  // namespace babelci::cli
