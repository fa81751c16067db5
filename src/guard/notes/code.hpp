#pragma once

#include <optional>
#include <string_view>

#include "guard/notes/ban.hpp"

/// What stands in backticks, when it is no command.
namespace babelci::notes {

bool is_path(std::string_view code);
/// As `.snap` is.
bool is_file_ending(std::string_view code);
/// As `import` and `async` are, which start code and never a command.
bool is_keyword(std::string_view word);

/// A ban on adding this text. Empty when it is too common a word to look for.
std::optional<Ban> ban_on_text(std::string_view code);

}  // namespace babelci::notes
