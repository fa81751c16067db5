#define FMT_HEADER_ONLY
#include "core/text/format.hpp"

#include <fmt/format.h>

namespace babelci::text {

std::string vformat(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace babelci::text
