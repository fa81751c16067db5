#include "app/catalog.hpp"

namespace babelci::app {

Commands receipt_commands() { return {}; }

}  // namespace babelci::app
