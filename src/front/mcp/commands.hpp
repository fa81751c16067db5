#pragma once

#include "core/command/command.hpp"

namespace babelci::mcp {

extern const app::Command serve_command;
extern const app::Command proxy_command;

}  // namespace babelci::mcp
