#pragma once

#include "core/command/command.hpp"

namespace babelci::cli {

/// The commands that describe the command line itself.
app::Commands self_commands();

}  // namespace babelci::cli
