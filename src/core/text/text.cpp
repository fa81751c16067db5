#include "core/text/text.hpp"

#include <algorithm>

#include "core/text/utf8.hpp"

namespace babelci::text {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string count(std::size_t number, std::string_view singular, std::string_view plural) {
  if (number == 1) return text::format("1 {}", singular);
  return plural.empty() ? text::format("{} {}s", number, singular)
                        : text::format("{} {}", number, plural);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string wrap(std::string_view text, std::string_view indent, std::size_t width) {
  std::string out(indent);
  std::size_t used = indent.size();
  bool first = true;
  for (const std::string_view word : split(text, ' ')) {
    const std::size_t size = utf8::length(word);
    const bool may_lead = !word.empty() && !word.starts_with("::") && word[0] > ' ';
    if (first) {
      if (word.starts_with("::")) out += '\\';
      first = word.empty();
    } else if (used + 1 + size > width && may_lead) {
      out.append("\n").append(indent);
      used = indent.size();
    } else {
      out += ' ';
      ++used;
    }
    out += word;
    used += size;
  }
  return out + "\n";
}

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> known) {
  constexpr std::size_t longest_misspelling = 64;
  if (word.size() > longest_misspelling) return std::nullopt;
  const std::string lower = ascii_lower(word);
  std::optional<std::string_view> best;
  std::size_t best_distance = std::max<std::size_t>(2, word.size() / 2) + 1;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(lower, ascii_lower(candidate));
    if (distance < best_distance && distance < candidate.size()) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

Position position_of(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return {static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + 1,
          utf8::length(before.substr(line_start)) + 1};
}

}  // namespace babelci::text
