#pragma once

#include "core/command/command.hpp"

namespace babelci::hooks {

app::Commands commands();

}  // namespace babelci::hooks
