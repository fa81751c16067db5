#pragma once

#include "app/command.hpp"

namespace babelci::mcp {

extern const app::Command serve_command;
extern const app::Command proxy_command;

app::Commands commands();

}  // namespace babelci::mcp
