#include "front/mcp/commands.hpp"

#include <array>

namespace babelci::mcp {

app::Commands commands() {
  static constexpr std::array all{&proxy_command, &serve_command};
  return all;
}

}  // namespace babelci::mcp
