#include "box/blame/errors.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

/// What stands for the message of an error that has none.
constexpr std::string_view no_message = "(no message)";

std::string_view headline_of(const trace::Span& span) {
  const std::string_view message = text::trim(span.message);
  return message.empty() ? no_message : text::trim(message.substr(0, message.find('\n')));
}

}  // namespace

bool is_expected(const trace::Span& span, std::span<const std::string> globs) {
  const std::string_view type = span.error_type;
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& pattern) {
    return glob::matches(pattern, headline_of(span)) ||
           (!type.empty() && (glob::matches(pattern, type) ||
                              glob::matches(pattern, type.substr(type.rfind('.') + 1))));
  });
}

std::string glob_for_error(const trace::Span& span) {
  const std::string& type = span.error_type;
  if (!type.empty() && type != "Error" && type != "Exception") return literal_glob(type);
  const std::string_view line = headline_of(span);
  if (line == no_message) return std::string(line);
  // What varies tends to follow the first few words.
  constexpr std::size_t most_words = 3;
  std::size_t end = 0;
  for (std::size_t words = 0; words < most_words && end < line.size(); ++words) {
    const std::size_t next = std::min(line.find(' ', end + 1), line.size());
    const std::string_view word = line.substr(end, next - end);
    if (words > 0 && word.find_first_of("0123456789@'\"/") != std::string_view::npos) break;
    end = next;
    if (word.ends_with(':')) break;
  }
  return literal_glob(line.substr(0, end)) + (end < line.size() ? "*" : "");
}

std::string literal_glob(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') glob += '\\';
    glob += c;
  }
  return glob;
}

}  // namespace babelci::box
