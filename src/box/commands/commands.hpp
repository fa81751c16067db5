#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command box_init_command;
extern const Command box_blame_command;
extern const Command box_exec_command;
extern const Command box_gen_command;
extern const Command box_shape_command;
extern const Command box_keep_command;
extern const Command box_forget_command;
extern const Command box_report_command;

}  // namespace babelci::app
