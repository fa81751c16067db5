#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Long texts and values lose their middle, since the end of a prompt or a traceback matters most.
namespace babelci::box {

/// About `limit` bytes of the text, with a note of how much was left out.
std::string shorten_text(std::string_view text, std::size_t limit);

/// Compact JSON of about `limit` bytes. Its longest strings are shortened, and if that is not
/// enough, the whole becomes one shortened string.
std::string shorten_json(const std::string& compact, std::size_t limit);

}  // namespace babelci::box
