#include "mcp/commands.hpp"

namespace babelci::mcp {

app::Commands commands() { return {}; }

}  // namespace babelci::mcp
