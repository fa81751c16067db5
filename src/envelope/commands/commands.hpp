#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command envelope_new_command;
extern const Command envelope_check_command;
extern const Command envelope_audit_command;
extern const Command envelope_rules_command;

}  // namespace babelci::app
