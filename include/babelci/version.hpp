#pragma once

#include <string_view>

namespace babelci {

/// The release of this library, such as "0.4.0".
std::string_view version();

}  // namespace babelci
