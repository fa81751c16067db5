#include "box/contract/pattern.hpp"

#include <re2/re2.h>

#include "core/text/text.hpp"

namespace babelci::box {
namespace {

// JavaScript's \s reaches beyond ASCII, and RE2's does not.
constexpr std::string_view spaces =
    R"(\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF})";
constexpr std::string_view non_spaces =
    R"(\x00-\x08\x0E-\x1F!-\x9F\xA1-\x{167F}\x{1681}-\x{1FFF}\x{200B}-\x{2027}\x{202A}-\x{202E})"
    R"(\x{2030}-\x{205E}\x{2060}-\x{2FFF}\x{3001}-\x{FEFE}\x{FF00}-\x{10FFFF})";

struct Respelling {
  std::string_view from;
  std::string_view to;
};

/// Both libraries know Unicode's general categories only by their short names.
constexpr Respelling categories[] = {{"{Letter}", "{L}"},
                                     {"{Lowercase_Letter}", "{Ll}"},
                                     {"{Uppercase_Letter}", "{Lu}"},
                                     {"{Mark}", "{M}"},
                                     {"{Number}", "{N}"},
                                     {"{Decimal_Number}", "{Nd}"},
                                     {"{digit}", "{Nd}"},
                                     {"{Punctuation}", "{P}"},
                                     {"{Symbol}", "{S}"}};

/// Takes one escape from the front of `rest`.
std::string translate_escape(std::string_view& rest, bool in_class) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  };
  const std::string_view escape = take(2);
  if (escape == "\\s" || escape == "\\S") {
    const std::string_view members = escape == "\\s" ? spaces : non_spaces;
    return in_class ? std::string(members) : text::format("[{}]", members);
  }
  for (const Respelling& category : categories) {
    if ((escape != "\\p" && escape != "\\P") || !rest.starts_with(category.from)) continue;
    take(category.from.size());
    return text::format("{}{}", escape, category.to);
  }
  if (escape != "\\u") return std::string(escape);
  return rest.starts_with('{') ? "\\x" : text::format("\\x{{{}}}", take(4));
}

/// Outside a class. The first that fits is taken.
constexpr Respelling respellings[] = {{".", R"([^\n\r\x{2028}\x{2029}])"},
                                      {"[^]", "(?s:.)"},
                                      {"[]", R"([^\x00-\x{10FFFF}])"},
                                      {"(?<=", "(?<="},
                                      {"(?<!", "(?<!"},
                                      {"(?<", "(?P<"}};

std::optional<Respelling> respelling_at(std::string_view rest, bool in_class) {
  if (in_class) return rest[0] == '[' ? std::optional(Respelling{"[", "\\["}) : std::nullopt;
  for (const Respelling& each : respellings) {
    if (rest.starts_with(each.from)) return each;
  }
  return std::nullopt;
}

/// Respells what the two dialects write or mean differently.
std::string translate(std::string_view rest) {
  std::string out;
  bool in_class = false;
  while (!rest.empty()) {
    if (rest[0] == '\\') {
      out += translate_escape(rest, in_class);
    } else if (const auto respelling = respelling_at(rest, in_class)) {
      out += respelling->to;
      rest.remove_prefix(respelling->from.size());
    } else {
      in_class = in_class ? rest[0] != ']' : rest[0] == '[';
      out += rest[0];
      rest.remove_prefix(1);
    }
  }
  return out;
}

}  // namespace

Result<Pattern> Pattern::compile(std::string_view source) {
  re2::RE2::Options options;
  options.set_log_errors(false);
  Pattern pattern;
  pattern.source_ = source;
  const std::string translated = translate(source);
  pattern.compiled_ = std::make_shared<const re2::RE2>(translated, options);
  if (pattern.compiled_->ok()) return pattern;
  const Result<BacktrackingPattern> backtracking = BacktrackingPattern::compile(translated);
  if (!backtracking) {
    return Error{text::format("this pattern cannot be used: {}", backtracking.error().message),
                 "Write it as a JavaScript regular expression."};
  }
  pattern.backtracking_ = *backtracking;
  return pattern;
}

bool Pattern::is_found_in(std::string_view text) const {
  if (backtracking_) return backtracking_->is_found_in(text);
  return re2::RE2::PartialMatch({text.data(), text.size()}, *compiled_);
}

}  // namespace babelci::box
