#include "guard/notes/advice.hpp"

#include <algorithm>

#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/programs.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view telling =
    "run/use/execute/call/invoke/prefer/try/pass/rerun/re-run "
    "the/only/:*|with/via/using/through/then/always";
constexpr std::string_view editing_verbs =
    "edit/update/modify/change the? files? in/under?|add/append it/them? to";
/// After one of these, a verb says what someone else does, or what would happen.
constexpr std::string_view bystander_words =
    "user users human humans i me ill maintainer maintainers owner ci blocks denies forbids";

/// Whether the command at `at` is only spoken of: "using `a` loses work", "`a` is forbidden".
bool is_warned_of(Tokens sentence, std::size_t at) {
  Tokens after = sentence.subspan(at + 1);
  while (!after.empty() && (after.front().is_code() || after.front().is("or and")))
    after = after.subspan(1);
  const bool is_subject = starts(sentence, "running using calling") && at > 0 &&
                          up_to(sentence, ", : ; - (").size() > at;
  return (is_subject && !after.empty() && after.front().kind == Token::Kind::word &&
          !has_phrase(after, "fine/ok/okay/allowed/safe/permitted/required/recommended/works")) ||
         has_phrase(up_to(after, ", ; - ( | but"), english::condemnation) || ends_in_verdict(after);
}

}  // namespace

std::vector<Advice> advice_in(Tokens sentence, bool is_reproach) {
  std::vector<Advice> advice;
  const bool prefers = has_phrase(sentence, "prefer");
  bool is_muted = false;
  bool is_listed = true;
  bool is_ordered = false;  // By "run" or "use", and not merely by "with".
  std::optional<Advice::Kind> verb;
  for (Tokens rest = sentence; !rest.empty();) {
    const Token& token = rest.front();
    if (token.is_code() && !(verb && is_ordered) &&
        is_warned_of(sentence, sentence.size() - rest.size())) {
      verb.reset();
    } else if (token.is_code()) {
      const Hint hint = verb == Advice::Kind::told ? Hint::is_run : Hint::none;
      Tokens one = rest.first(1);
      std::optional<std::string> command = take_command(one, hint);
      if (Tokens option = rest.subspan(1); command && take(option, "only? with the?") &&
                                           !option.empty() && option.front().text.starts_with('-'))
        *command += " " + option.front().text;
      const bool is_alternative =
          starts(rest.subspan(1), "instead") && phrase_at(rest.subspan(1), "instead of") == 0;
      const bool is_let_off =
          phrase_at(rest.subspan(1), "is/are fine/ok/okay/allowed/safe/permitted") > 0;
      // "Use `a` (for doctests: `b`)".
      const bool has_own_purpose = !advice.empty() && advice.back().kind == Advice::Kind::told &&
                                   ((rest.data() - 1)->is(":") || starts(rest.subspan(1), "for"));
      if (verb == Advice::Kind::edit && !is_muted && is_path(token.text)) {
        advice.push_back({Advice::Kind::edit, token.text});
      } else if (verb == Advice::Kind::told && !is_muted && names_package_script(token)) {
        advice.push_back({Advice::Kind::script, "npm run " + token.text});
      } else if (command &&
                 (is_alternative || is_let_off || (verb == Advice::Kind::told && !is_muted))) {
        advice.push_back({Advice::Kind::told, *command});
      } else if ((!is_reproach || has_own_purpose) && !is_muted &&
                 token.text.find(' ') != std::string::npos && (command || is_listed)) {
        advice.push_back({Advice::Kind::shown, token.text});
      }
    } else if (const std::size_t size = phrase_at(rest, telling) + phrase_at(rest, editing_verbs);
               size > 0) {
      const bool follows_comma = rest.data() != sentence.data() && (rest.data() - 1)->is(", but");
      if (follows_comma && token.is("use run prefer always edit")) is_muted = false;
      verb = phrase_at(rest, telling) > 0 ? Advice::Kind::told : Advice::Kind::edit;
      is_ordered = !token.is("with via using through");
      rest = rest.subspan(size);
      continue;
    } else {
      if (token.is("; - | ✓ )")) is_muted = false;
      is_reproach = is_reproach || phrase_at(rest, english::disapproval) > 0;
      is_muted = is_muted || token.is(english::negating_words) || token.is(bystander_words) ||
                 phrase_at(rest, "if/when you|ask/approval/permission before") > 0 ||
                 (prefers && token.is("over"));
      if (token.is("instead") && !starts(rest.subspan(1), "of")) is_muted = false;
      if (!token.is(", or and /")) verb.reset();
    }
    is_listed = token.kind == Token::Kind::mark;
    rest = rest.subspan(1);
  }
  return advice;
}

bool ends_in_verdict(Tokens tokens) {
  if (!tokens.empty() && tokens.back().is(")")) tokens = tokens.first(tokens.size() - 1);
  std::size_t start = tokens.size();
  while (start > 0 && !tokens[start - 1].is(", ; : - ( |")) --start;
  const Tokens last = tokens.subspan(start);
  return !last.empty() && std::max(phrase_at(last, english::verdicts),
                                   phrase_at(last, english::condemnation)) == last.size();
}

bool tells_to_run(Tokens sentence) {
  return up_to(sentence, english::negating_words).size() == sentence.size() &&
         up_to(sentence, bystander_words).size() == sentence.size() &&
         (has_phrase(sentence, "always/must/before") ||
          has_phrase(sentence, "run/use/execute this/these? :"));
}

}  // namespace babelci::notes
