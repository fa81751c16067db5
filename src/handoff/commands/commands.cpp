#include "handoff/commands/commands.hpp"

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands handoff_commands() {
  static constexpr const Command* all[] = {&verify_command, &explain_command, &diff_command,
                                           &seal_command, &carry_command};
  return all;
}

}  // namespace babelci::app
