#pragma once

#include "core/command/command.hpp"

namespace babelci::cli {

/// `status`, which asks every feature and so sits above them all.
app::Commands status_commands();

}  // namespace babelci::cli
