#include "app/catalog.hpp"

namespace babelci::app {

Commands handoff_commands() { return {}; }

}  // namespace babelci::app
