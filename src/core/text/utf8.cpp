#include "core/text/utf8.hpp"

#include <cstdint>
#include <cstring>

namespace babelci::utf8 {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// Whether the text starts with eight bytes of ASCII.
bool is_ascii_block(std::string_view text) {
  std::uint64_t block = 0;
  if (text.size() < sizeof(block)) return false;
  std::memcpy(&block, text.data(), sizeof(block));
  return (block & 0x8080808080808080U) == 0;
}

}  // namespace

Decoded decode(std::string_view text) {
  constexpr Decoded invalid{replacement, 1, false};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xC2 || lead > 0xF4) return invalid;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < size) return invalid;
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return invalid;
    code = code << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (overlong || surrogate || code > 0x10FFFF) return invalid;
  return {code, size, true};
}

void append(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
  for (unsigned i = tail; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::size_t find_invalid(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (is_ascii_block(text.substr(at))) {
      at += sizeof(std::uint64_t);
      continue;
    }
    const Decoded next = decode(text.substr(at));
    if (!next.valid) return at;
    at += next.size;
  }
  return std::string_view::npos;
}

std::string replace_invalid(std::string_view text) {
  std::string valid;
  for (std::size_t bad = find_invalid(text); bad != std::string_view::npos;
       bad = find_invalid(text)) {
    valid += text.substr(0, bad);
    append(valid, replacement);
    text.remove_prefix(bad + 1);
  }
  valid += text;
  return valid;
}

std::size_t length(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += is_continuation(byte) ? 0 : 1;
  return count;
}

std::string_view prefix(std::string_view text, std::size_t count) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_continuation(text[at]) && count-- == 0) return text.substr(0, at);
  }
  return text;
}

}  // namespace babelci::utf8
