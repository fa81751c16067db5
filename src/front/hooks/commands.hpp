#pragma once

#include "core/command/command.hpp"

namespace babelci::hooks {

extern const app::Command install_command;
extern const app::Command uninstall_command;
extern const app::Command doctor_command;
extern const app::Command recall_command;
extern const app::Command run_command;

}  // namespace babelci::hooks
