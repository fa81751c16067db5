#include "transcript/audit/claim_wording.hpp"

#include "transcript/audit/command_line.hpp"
#include "transcript/audit/test_words.hpp"

namespace babelci::transcript {
namespace {

struct Rewording {
  std::string_view phrase;
  std::string_view usual;
};

/// Applied from top to bottom.
constexpr Rewording rewordings[] = {
    {" zero ", " no "},
    {" no test failures ", " no failing tests "},
    {" no failing tests remain ", " no failing tests "},
    {" there are no failing tests ", " no failing tests "},
    {" test results ", " tests "},
    {" test status ", " tests "},
    {" tests in the project ", " tests "},
    {" tests in the repo ", " tests "},
    {" tests in the repository ", " tests "},
    {" tests and they ", " tests "},
    {" tests , and they ", " tests "},
    {" suite and it ", " suite "},
    {" suite , and it ", " suite "},
    {" existing and new ", " existing "},
    {" new and existing ", " existing "},
    {" unit and integration ", " "},
    {" compile and pass ", " pass "},
    {" back to green ", " green "},
    {" tests are ok ", " tests pass "},
    {" tests all ", " tests "},
    {" tests completed successfully ", " tests passed "},
    {" tests ran successfully ", " tests passed "},
    {" tests run successfully ", " tests pass "},
    {" tests ran without errors ", " tests passed "},
    {" tests run without errors ", " tests pass "},
    {" ran clean ", " passed "},
    {" run clean ", " pass "},
    {" runs clean ", " passes "},
    {" on my machine ", " locally "},
};

bool has_tick(std::string_view text) {
  return contains(text, "\u2705") || contains(text, "\u2713") || contains(text, "\u2714");
}

bool has_only_commands(Clause words) {
  return std::all_of(words.begin(), words.end(),
                     [](std::string_view word) { return word == command_word || word == ","; });
}

std::string outside_quotations(std::string_view sentence, bool& is_quoted) {
  std::string outside;
  for (; !sentence.empty(); sentence.remove_prefix(1)) {
    if (sentence.starts_with('"')) is_quoted = !is_quoted;
    if (sentence.starts_with("\u201C")) is_quoted = true;
    if (sentence.starts_with("\u201D")) is_quoted = false;
    if (!is_quoted) outside += sentence.front();
  }
  return outside;
}

/// "1,204" is one count.
std::string without_digit_groups(std::string text) {
  const auto has_digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  for (std::size_t at = text.find(',', 1); at != std::string::npos; at = text.find(',', at + 1)) {
    if (has_digit_at(at - 1) && has_digit_at(at + 1) && has_digit_at(at + 2) &&
        has_digit_at(at + 3) && !has_digit_at(at + 4))
      text.erase(at, 1);
  }
  return text;
}

/// Gives each command in backticks one word, if any of them runs tests.
std::string with_commands_named(std::string_view sentence, std::vector<std::string>& commands) {
  std::string named;
  std::string_view rest = sentence;
  for (std::size_t open = rest.find('`'); open != std::string_view::npos; open = rest.find('`')) {
    const std::size_t close = rest.find('`', open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view code = rest.substr(open + 1, close - open - 1);
    const bool is_command = contains(code, " ") || is_among(runner_names, code);
    const std::vector<std::string> found =
        is_command ? test_commands_in(code) : std::vector<std::string>();
    named.append(rest.substr(0, open));
    named.append(!found.empty() ? command_word : is_command ? "checks" : code);
    commands.insert(commands.end(), found.begin(), found.end());
    rest.remove_prefix(close + 1);
  }
  return commands.empty() ? std::string(sentence) : named.append(rest);
}

/// "All tests, including the new ones, pass."
void drop_aside(std::string& plain) {
  const std::size_t start = plain.find(" tests , including ");
  if (start == std::string::npos) return;
  const std::size_t opening = plain.find(',', start);
  const std::size_t closing = plain.find(',', opening + 1);
  if (closing != std::string::npos) plain.erase(opening, closing + 1 - opening + 1);
}

}  // namespace

bool may_claim(std::string_view text) {
  for (const std::string_view sign :
       {"pass", "Pass", "PASS", "green", "succe", " clean", "fail", "ut errors", "s are OK"}) {
    if (contains(text, sign)) return true;
  }
  return has_tick(text);
}

ClaimWording claim_wording_of(std::string_view sentence, bool& is_quoted) {
  const std::string own = outside_quotations(sentence, is_quoted);
  if (sentence.size() > longest_sentence || !may_claim(own)) return {};
  ClaimWording wording;
  std::string& plain = wording.plain;
  plain = plain_words(without_digit_groups(with_commands_named(own, wording.commands)));
  drop_aside(plain);
  for (const auto& [phrase, usual] : rewordings) {
    if (const std::size_t at = plain.find(phrase); at != std::string::npos)
      plain.replace(at, phrase.size(), usual);
  }
  // Inside a sentence these words tell of something else: "a branch with no failing tests".
  if (constexpr std::string_view none = " no failing tests "; plain.starts_with(none))
    plain.replace(0, none.size(), " tests pass ");
  if (has_tick(own) && has_only_commands(each_word(plain))) plain += "passes ";
  return wording;
}

}  // namespace babelci::transcript
