#include "app/catalog.hpp"

namespace babelci::app {

Commands envelope_commands() { return {}; }

}  // namespace babelci::app
