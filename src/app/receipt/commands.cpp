#include "app/receipt/commands.hpp"

#include "app/catalog.hpp"

namespace babelci::app {

Commands receipt_commands() {
  static constexpr const Command* all[] = {&attest_command, &keygen_command};
  return all;
}

}  // namespace babelci::app
