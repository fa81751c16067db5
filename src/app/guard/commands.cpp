#include "app/catalog.hpp"

namespace babelci::app {

Commands guard_commands() { return {}; }

}  // namespace babelci::app
