#include "app/catalog.hpp"

namespace babelci::app {

Commands author_commands() { return {}; }

}  // namespace babelci::app
