#pragma once

#include "app/command.hpp"

namespace babelci::hooks {

app::Commands commands();

}  // namespace babelci::hooks
