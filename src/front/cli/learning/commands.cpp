#include "front/cli/learning/commands.hpp"

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands learning_commands() {
  static constexpr const Command* all[] = {&demo_command, &lab_command, &rules_command,
                                           &codes_command, &schema_command};
  return all;
}

}  // namespace babelci::app
