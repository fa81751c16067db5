#include "babelci/version.hpp"

namespace babelci {

std::string_view version() { return BABELCI_VERSION; }

}  // namespace babelci
