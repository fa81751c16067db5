#include "hooks/commands.hpp"

namespace babelci::hooks {

app::Commands commands() { return {}; }

}  // namespace babelci::hooks
