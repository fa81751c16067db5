#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace babelci::crypto {

std::string base64_encode(std::string_view bytes);

/// Takes the standard or the URL-safe alphabet, padded or not. Stray bits in the last character
/// are refused, so that a changed character never decodes to the same bytes.
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace babelci::crypto
