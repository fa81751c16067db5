#include "handoff/commands/receipt/commands.hpp"

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands receipt_commands() {
  static constexpr const Command* all[] = {&attest_command, &keygen_command};
  return all;
}

}  // namespace babelci::app
