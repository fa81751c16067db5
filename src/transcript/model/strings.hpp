#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace babelci::transcript {

/// Whether `word` is among the words of `list`, which single spaces separate.
constexpr bool is_among(std::string_view list, std::string_view word) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

inline bool has_any(std::span<const std::string_view> words, std::string_view list) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return is_among(list, word); });
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Removes the first line from `text`, and gives it without its line break.
constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() < text.size() ? line.size() + 1 : line.size());
  return line;
}

}  // namespace babelci::transcript
