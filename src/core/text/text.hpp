#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "core/text/format.hpp"

namespace babelci::text {

/// Makes text from a file safe for one line of a terminal or a CI log. Control characters, line
/// breaks, bidirectional overrides, invalid UTF-8 and a runner's commands become visible escapes.
std::string printable(std::string_view text);

/// `printable`, cut to `limit` code points with an ellipsis.
std::string excerpt(std::string_view text, std::size_t limit = 120);

/// Text that Markdown shows as it is, on one line, also inside a table cell.
std::string escape_markdown(std::string_view text);

/// Text for an XML or HTML element or a quoted attribute. Line breaks and tabs are kept.
std::string escape_markup(std::string_view text);

/// One word for a POSIX shell, quoted only when it has to be.
std::string shell_word(std::string_view word);

/// "1 object", "2 objects". `plural` defaults to the singular with an s.
std::string count(std::size_t number, std::string_view singular, std::string_view plural = {});

std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}

/// Breaks at spaces into lines of at most `width` code points, each led by `indent`. No line
/// starts with `::`, which a CI runner would take for a command.
std::string wrap(std::string_view text, std::string_view indent, std::size_t width = 100);

/// The known word that `word` most likely misspells.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> known);

/// The line and column of a byte offset.
Position position_of(std::string_view text, std::size_t offset);

}  // namespace babelci::text
