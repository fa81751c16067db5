#pragma once

#include "core/command/input.hpp"

namespace babelci::app {

inline constexpr std::size_t largest_note = 1 << 20;

/// A Markdown note's bytes as UTF-8 text, or an Error that names the place.
Result<std::string> decode_note(Source note);
Result<std::string> read_note(const std::string& path);

}  // namespace babelci::app
