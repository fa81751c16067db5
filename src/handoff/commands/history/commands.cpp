#include "handoff/commands/history/commands.hpp"

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands history_commands() {
  static constexpr const Command* all[] = {&check_command, &log_command};
  return all;
}

}  // namespace babelci::app
