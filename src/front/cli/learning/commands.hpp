#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command demo_command;
extern const Command lab_command;
extern const Command rules_command;
extern const Command codes_command;
extern const Command schema_command;

}  // namespace babelci::app
