#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace babelci::report {

/// The named modules of assets/ as one, with the last one's exports. Their names are unique, so it
/// is enough to drop their imports of each other.
std::string bundle(std::initializer_list<std::string_view> modules);

}  // namespace babelci::report
