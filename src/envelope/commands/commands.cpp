#include "envelope/commands/commands.hpp"

#include <array>

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands envelope_commands() {
  static constexpr std::array all{&envelope_new_command, &envelope_check_command,
                                  &envelope_audit_command, &envelope_rules_command};
  return all;
}

}  // namespace babelci::app
