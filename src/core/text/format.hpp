#pragma once

// fmt's engine is compiled once, in format.cpp, because Debian ships no static fmt and its
// header-only mode costs seconds a file. Its assertions would need a symbol from that engine.
#define FMT_ASSERT(condition, message) static_cast<void>(0)
#include <fmt/core.h>

#include <string>
#include <string_view>

namespace babelci::text {

std::string vformat(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format for strings and numbers.
template <class... Arguments>
std::string format(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
#if FMT_VERSION >= 110100
  return text::vformat(pattern.get(), fmt::make_format_args(arguments...));
#else
  return text::vformat(pattern, fmt::make_format_args(arguments...));
#endif
}

}  // namespace babelci::text
