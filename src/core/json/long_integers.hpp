#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace babelci::json {

/// nlohmann refuses an integer beyond the range of a double before a handler sees its digits. This
/// is a copy of the text in which each such integer has a point in place of its second digit, so
/// that every byte keeps its offset. Empty when the text needs no copy.
std::optional<std::string> disguise_long_integers(std::string_view text);

}  // namespace babelci::json
