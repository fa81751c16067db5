#include "core/json/encoding.hpp"

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::json {

Encoding take_byte_order_mark(std::string& bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
    return Encoding::utf8;
  }
  const bool little = bytes.starts_with("\xFF\xFE");
  if (!little && !bytes.starts_with("\xFE\xFF")) return Encoding::utf8;
  bytes.erase(0, 2);
  return little ? Encoding::utf16_little : Encoding::utf16_big;
}

Result<std::string> utf16_to_utf8(std::string_view bytes, Encoding encoding) {
  const std::size_t high = encoding == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 2 > bytes.size()) return 0;
    return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                 static_cast<unsigned char>(bytes[at + 1 - high]));
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  const auto refuse = [&](const char* message) {
    return Error{.message = message,
                 .hint = "Save the file again, as UTF-8.",
                 .position = text::position_of(text, text.size())};
  };
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    if (at + 2 > bytes.size()) return refuse("the UTF-16 text is cut short");
    char32_t code = unit(at);
    if (code >= 0xD800 && code <= 0xDFFF) {
      const char32_t low = unit(at += 2);
      if (code > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return refuse("a lone surrogate in the UTF-16 text");
      }
      code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
    }
    utf8::append(text, code);
  }
  return text;
}

Result<std::string> to_utf8(std::string bytes) {
  const Encoding encoding = take_byte_order_mark(bytes);
  if (encoding == Encoding::utf8) return bytes;
  return utf16_to_utf8(bytes, encoding);
}

}  // namespace babelci::json
