#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace babelci::utf8 {

inline constexpr char32_t replacement = 0xFFFD;

struct Decoded {
  char32_t code;     ///< U+FFFD when invalid.
  std::size_t size;  ///< Bytes taken, at least 1.
  bool valid;
};

/// The first code point of `text`, which must not be empty.
Decoded decode(std::string_view text);
void append(std::string& out, char32_t code);

/// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid(std::string_view text);
/// The text with U+FFFD in place of each such byte.
std::string replace_invalid(std::string_view text);
/// Code points in valid text.
std::size_t length(std::string_view text);
/// The first `count` code points.
std::string_view prefix(std::string_view text, std::size_t count);

}  // namespace babelci::utf8
