#include "core/json/long_integers.hpp"

#include <algorithm>
#include <limits>

#include "core/json/split.hpp"

namespace babelci::json {
namespace {

constexpr std::size_t fewest_to_overflow = std::numeric_limits<double>::max_exponent10 + 1;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Looks at one byte in 309, since any run that is long enough covers one of those.
bool has_long_run_of_digits(std::string_view text) {
  for (std::size_t at = fewest_to_overflow - 1; at < text.size(); at += fewest_to_overflow) {
    std::size_t first = at;
    std::size_t end = at;
    while (end < text.size() && is_digit(text[end])) ++end;
    while (end > at && first > 0 && is_digit(text[first - 1])) --first;
    if (end - first >= fewest_to_overflow) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> disguise_long_integers(std::string_view text) {
  if (!has_long_run_of_digits(text)) return std::nullopt;
  std::string copy(text);
  for (std::size_t at = 0; at < text.size();) {
    if (!is_digit(text[at])) {
      at = text[at] == '"' ? end_of_string(text, at) : at + 1;
      continue;
    }
    const std::string_view number =
        text.substr(at, text.find_first_not_of("0123456789.eE+-", at) - at);
    if (number.size() >= fewest_to_overflow && number[0] != '0' &&
        std::all_of(number.begin(), number.end(), is_digit)) {
      copy[at + 1] = '.';
    }
    at += number.size();
  }
  return copy;
}

}  // namespace babelci::json
