#pragma once

#include "app/command.hpp"

namespace babelci::mcp {

app::Commands commands();

}  // namespace babelci::mcp
