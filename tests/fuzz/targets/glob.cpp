#include "core/base/glob.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

using Parts = std::vector<std::string_view>;

/// The textbook table, which shares no shortcut with the matcher.
template <class Fits>
bool matches_by_table(const Parts& pattern, std::string_view star, const Parts& text, Fits fits) {
  std::vector<char> reached(text.size() + 1);
  reached[0] = 1;
  for (const std::string_view element : pattern) {
    std::vector<char> next(reached.size());
    for (std::size_t at = 0; at < next.size(); ++at) {
      const bool holds = element == star
                             ? reached[at] != 0 || (at > 0 && next[at - 1] != 0)
                             : at > 0 && reached[at - 1] != 0 && fits(element, text[at - 1]);
      next[at] = static_cast<char>(holds);
    }
    reached = std::move(next);
  }
  return reached.back() != 0;
}

std::size_t character_size(std::string_view text) { return utf8::decode(text).size; }

std::size_t element_size(std::string_view pattern) {
  if (pattern[0] == '\\' && pattern.size() > 1) return 1 + character_size(pattern.substr(1));
  if (pattern[0] != '[') return character_size(pattern);
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t close = pattern.find(']', negated ? 3 : 2);
  return close == std::string_view::npos ? 1 : close + 1;
}

Parts cut(std::string_view text, std::size_t (*size_of_first)(std::string_view)) {
  Parts parts;
  for (; !text.empty(); text.remove_prefix(parts.back().size())) {
    parts.push_back(text.substr(0, size_of_first(text)));
  }
  return parts;
}

}  // namespace

/// The first line is the pattern, and the rest is the text.
void try_glob(std::string_view bytes) {
  constexpr std::size_t longest = 200;
  const std::string_view pattern = bytes.substr(0, std::min(bytes.find('\n'), longest));
  const std::string_view text = bytes.substr(std::min(pattern.size() + 1, bytes.size()), longest);

  require(
      glob::matches(pattern, text) == matches_by_table(cut(pattern, element_size), "*",
                                                       cut(text, character_size), glob::matches),
      "a name matches as the table says");
  require(
      glob::matches_path(pattern, text) ==
          matches_by_table(text::split(pattern, '/'), "**", text::split(text, '/'), glob::matches),
      "a path matches as the table says");

  std::string quoted;
  for (const std::string_view character : cut(text, character_size)) {
    quoted.append("\\").append(character);
  }
  require(glob::matches(quoted, text), "quoted text matches itself");
  if (utf8::find_invalid(text) == std::string_view::npos &&
      utf8::find_invalid(pattern) == std::string_view::npos) {
    require(glob::matches(quoted, pattern) == (pattern == text), "quoted text matches no other");
  }
}

}  // namespace babelci::fuzz
