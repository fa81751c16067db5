#include "app/catalog.hpp"

namespace babelci::app {

Commands learning_commands() { return {}; }

}  // namespace babelci::app
