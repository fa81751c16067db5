#include "app/catalog.hpp"

namespace babelci::app {

Commands history_commands() { return {}; }

}  // namespace babelci::app
