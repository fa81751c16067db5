#pragma once

#include "app/command.hpp"

namespace babelci::app {

extern const Command check_command;
extern const Command log_command;

}  // namespace babelci::app
