#include "box/commands/commands.hpp"

#include <array>

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands box_commands() {
  static constexpr std::array all{&box_init_command,   &box_blame_command, &box_exec_command,
                                  &box_gen_command,    &box_shape_command, &box_keep_command,
                                  &box_forget_command, &box_report_command};
  return all;
}

}  // namespace babelci::app
