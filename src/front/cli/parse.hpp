#pragma once

#include <span>
#include <string>

#include "core/command/command.hpp"

namespace babelci::cli {

/// Reads the words that follow a command's name. Everything after `--` is an operand.
Result<app::Arguments> parse(const app::Command& command, std::span<const std::string> words);

}  // namespace babelci::cli
