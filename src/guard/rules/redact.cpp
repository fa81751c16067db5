#include "guard/rules/redact.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

constexpr std::size_t longest = 100;
constexpr std::size_t none = std::string_view::npos;

bool speaks_of_secrets(std::string_view word) {
  const std::string lower = text::ascii_lower(word);
  constexpr std::string_view signs[] = {"secret", "token", "pass",   "key",  "auth",
                                        "bearer", "cred",  "cookie", "login"};
  return std::any_of(std::begin(signs), std::end(signs),
                     [&](std::string_view sign) { return lower.find(sign) != none; });
}

/// A name, a path or a number, as opposed to prose, a URL or a token.
bool is_plain(std::string_view word) {
  if (word.size() > 48 || speaks_of_secrets(word)) return false;
  std::size_t run = 0;
  bool has_digit = false;
  for (const char c : word) {
    const bool digit = c >= '0' && c <= '9';
    const bool alphanumeric = digit || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (!alphanumeric && std::string_view("./_-+@").find(c) == none) return false;
    run = alphanumeric ? run + 1 : 0;
    has_digit = alphanumeric && (has_digit || digit);
    if (run > (has_digit ? 10U : 15U)) return false;
  }
  return true;
}

}  // namespace

std::string redacted_command(shell::Args argv) {
  std::string line = text::excerpt(shell::tail_of(argv[0], 0).spelling(), 60);
  bool hides_next = false;
  for (const shell::Arg& arg : argv.subspan(1)) {
    if (line.size() > longest) return line + " ...";
    const std::string_view word = arg.text;
    line += ' ';
    if (!shell::is_option(word)) {
      line += !hides_next && is_plain(word) ? word : "***";
      hides_next = speaks_of_secrets(word);
      continue;
    }
    const bool is_long = word.starts_with("--");
    const std::string_view name = word.substr(0, is_long ? word.find_first_of("= ")
                                                 : word[1] != 'p' && word.size() <= 4 ? 4
                                                                                      : 2);
    line += text::excerpt(name, 30) + (name.size() == word.size() ? "" : is_long ? "=***" : "***");
    hides_next = name.size() == word.size() &&
                 (speaks_of_secrets(word) ||
                  shell::listed("-p -P -k -t -w -a --pin --pwd --otp --code", word));
  }
  return line;
}

std::string redacted_call(const Action& action) {
  std::vector<std::string_view> keys;
  if (const json::Object* const members = action.input.object()) {
    for (const json::Member& member : *members) keys.push_back(member.key);
  }
  return text::excerpt(text::format("{}({})", action.tool, text::join(keys, ", ")), longest);
}

}  // namespace babelci::guard
