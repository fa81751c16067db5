#include "app/catalog.hpp"

namespace babelci::app {

Commands box_commands() { return {}; }

}  // namespace babelci::app
