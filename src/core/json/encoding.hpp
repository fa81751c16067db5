#pragma once

#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace babelci::json {

enum class Encoding { utf8, utf16_little, utf16_big };

/// The encoding that the bytes' byte order mark announces. The mark is removed.
Encoding take_byte_order_mark(std::string& bytes);

/// Converts whole code units, with no byte order mark.
Result<std::string> utf16_to_utf8(std::string_view bytes, Encoding encoding);

/// A text file's bytes as UTF-8 without a byte order mark. UTF-8 itself is not validated.
Result<std::string> to_utf8(std::string bytes);

}  // namespace babelci::json
