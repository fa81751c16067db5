#pragma once

#include "core/command/command.hpp"

/// The commands that speak of every product, or of the program itself.
namespace babelci::app {

extern const Command check_command;
extern const Command audit_command;
extern const Command status_command;
extern const Command demo_command;
extern const Command lab_command;
extern const Command rules_command;
extern const Command codes_command;
extern const Command schema_command;
extern const Command completion_command;
extern const Command manual_command;

}  // namespace babelci::app
