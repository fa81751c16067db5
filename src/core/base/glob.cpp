#include "core/base/glob.hpp"

#include <optional>
#include <vector>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::glob {
namespace {

constexpr std::size_t none = std::string_view::npos;

char32_t take(std::string_view& text) {
  const utf8::Decoded next = utf8::decode(text);
  text.remove_prefix(next.size);
  return next.code;
}

/// Consumes a `[...]` from the pattern. Empty when it is never closed, and so is a literal.
std::optional<bool> match_class(std::string_view& pattern, char32_t code) {
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t first = negated ? 2 : 1;
  const std::size_t close = pattern.find(']', first + 1);
  if (close == none) return std::nullopt;
  std::string_view members = pattern.substr(first, close - first);
  pattern.remove_prefix(close + 1);
  while (!members.empty()) {
    const char32_t low = take(members);
    char32_t high = low;
    if (members.size() > 1 && members[0] == '-') {
      members.remove_prefix(1);
      high = take(members);
    }
    if (code >= low && code <= high) return !negated;
  }
  return negated;
}

/// Consumes one element of the pattern, which is no star, and one character of the text.
bool match_one(std::string_view& pattern, std::string_view& text) {
  const char32_t code = take(text);
  if (pattern[0] == '[') {
    if (const auto matched = match_class(pattern, code)) return *matched;
  }
  const bool quoted = pattern[0] == '\\' && pattern.size() > 1;
  if (quoted) pattern.remove_prefix(1);
  const char32_t wanted = take(pattern);
  return wanted == code || (wanted == '?' && !quoted);
}

}  // namespace

bool matches(std::string_view pattern, std::string_view text) {
  // Only the latest star is ever widened, which is what keeps the cost polynomial.
  std::optional<std::string_view> after_star;
  std::string_view star_text;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      if (pattern.empty()) return true;
      after_star = pattern;
      star_text = text;
    } else if (pattern.empty() || !match_one(pattern, text)) {
      if (!after_star) return false;
      take(star_text);
      pattern = *after_star;
      text = star_text;
    }
  }
  return pattern.find_first_not_of('*') == none;
}

bool matches_path(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> wanted = text::split(pattern, '/');
  const std::vector<std::string_view> segments = text::split(path, '/');
  std::size_t next = 0;
  std::size_t after_star = none;
  std::size_t star_segment = 0;
  for (std::size_t at = 0; at < segments.size();) {
    if (next < wanted.size() && wanted[next] == "**") {
      after_star = ++next;
      star_segment = at;
    } else if (next < wanted.size() && matches(wanted[next], segments[at])) {
      ++next;
      ++at;
    } else if (after_star != none) {
      next = after_star;
      at = ++star_segment;
    } else {
      return false;
    }
  }
  while (next < wanted.size() && wanted[next] == "**") ++next;
  return next == wanted.size();
}

}  // namespace babelci::glob
