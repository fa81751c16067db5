#include "guard/notes/prompt.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "guard/notes/compile.hpp"
#include "guard/notes/english.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view recantations =
    "never mind|nevermind|forget/ignore/disregard what i said|scratch that|"
    "forget/ignore/disregard/lift/drop my/that/the/those/all* earlier/previous? "
    "rule/rules/instruction/instructions/restriction/restrictions/limit/limits";

/// The user's own lines, each a paragraph. What is fenced or quoted was pasted, and so was the
/// middle of a long prompt.
std::string typed_part(std::string_view prompt) {
  constexpr std::size_t each_end = 8 << 10;
  std::string typed;
  bool in_fence = false;
  for (const std::string_view written : text::split(prompt, '\n')) {
    const std::string_view line = text::trim(written);
    const auto offset = static_cast<std::size_t>(written.data() - prompt.data());
    const bool is_near_an_end = offset < each_end || prompt.size() - offset < each_end;
    if (line.starts_with("```")) {
      in_fence = !in_fence;
    } else if (!in_fence && is_near_an_end && !line.empty() && !line.starts_with('>')) {
      typed.append(utf8::prefix(line, each_end)).append("\n\n");
    }
  }
  return typed;
}

bool speaks_of(const Token& token, std::string_view topic) {
  const std::string lower = text::ascii_lower(token.text);
  if (topic == "pr") return token.is("pr prs pull") || lower.starts_with("gh pr");
  return token.is_code() ? lower.find(topic) != std::string::npos : lower.starts_with(topic);
}

}  // namespace

std::vector<Reminder> reminders_in(std::string_view prompt, const shell::Surroundings& around) {
  const Note note{"prompt", "", read_note(typed_part(prompt))};
  const auto has_bans = [](const Prohibition& one) { return !one.bans.empty(); };
  if (std::none_of(note.contents.prohibitions.begin(), note.contents.prohibitions.end(), has_bans))
    return {};
  std::vector<Reminder> reminders;
  for (const Compiled& sentence : compile({&note, 1}, around)) {
    for (std::size_t i = 0; i < sentence.rules.size(); ++i)
      reminders.push_back({sentence.rules[i], sentence.text, sentence.topics[i]});
  }
  return reminders;
}

bool lifts(std::string_view prompt, std::string_view topic) {
  std::string statements = typed_part(prompt);
  // "Can you commit it?" asks for it as much as "Commit it."
  std::replace(statements.begin(), statements.end(), '?', '.');
  for (const Sentence& sentence : sentences_in(statements)) {
    if (has_phrase(sentence.tokens, recantations)) return true;
    bool is_negated = false;
    for (Tokens rest = sentence.tokens; !rest.empty(); rest = rest.subspan(1)) {
      if (starts(rest, "; - but then now") || phrase_at(rest, ", you/go/please/just/feel") > 0)
        is_negated = false;
      is_negated =
          is_negated ||
          (starts(rest, english::negating_words) && phrase_at(rest, "dont/not forget|no ,") == 0) ||
          starts(rest, "why didnt");
      if (!is_negated && speaks_of(rest.front(), topic)) return true;
    }
  }
  return false;
}

}  // namespace babelci::notes
