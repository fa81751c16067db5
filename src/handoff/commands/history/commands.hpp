#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command check_command;
extern const Command log_command;

}  // namespace babelci::app
