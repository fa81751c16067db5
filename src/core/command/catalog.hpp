#pragma once

#include "core/command/command.hpp"

/// Each feature's commands, in the order that the help lists them.
namespace babelci::app {

Commands handoff_commands();
Commands author_commands();
Commands history_commands();
Commands receipt_commands();
Commands guard_commands();
Commands envelope_commands();
Commands box_commands();
Commands learning_commands();

}  // namespace babelci::app
