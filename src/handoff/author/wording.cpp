#include "handoff/author/wording.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::author {
namespace {

/// Lower-case words between single spaces, with one before and after, and no numbering.
std::string words_of(std::string_view text) {
  std::string words = " ";
  for (const char c : text::ascii_lower(text)) {
    if (c >= 'a' && c <= 'z') {
      words += c;
    } else if (c != '\'' && (c & 0x80) == 0 && words.back() != ' ') {
      words += ' ';
    }
  }
  return words.back() == ' ' ? words : words + ' ';
}

/// Whether any of the phrases, which are joined by `|`, satisfies `test` when set between spaces.
template <class Test>
bool any_phrase(std::string_view phrases, Test test) {
  const std::vector<std::string_view> all = text::split(phrases, '|');
  return std::any_of(all.begin(), all.end(),
                     [&](std::string_view phrase) { return test(text::format(" {} ", phrase)); });
}

bool has(const std::string& words, std::string_view phrases) {
  return any_phrase(
      phrases, [&](const std::string& phrase) { return words.find(phrase) != std::string::npos; });
}

bool starts(const std::string& words, std::string_view phrases) {
  return any_phrase(phrases, [&](const std::string& phrase) { return words.starts_with(phrase); });
}

bool is_one_of(const std::string& words, std::string_view phrases) {
  return any_phrase(phrases, [&](const std::string& phrase) { return words == phrase; });
}

constexpr std::string_view binding_leads =
    "never|always|do not|dont|must|you must|we must|you may not|under no circumstances|make "
    "sure|only ever";
constexpr std::string_view soft_leads =
    "prefer|avoid|should|you should|we should|try to|try not to|ideally|consider";

std::optional<Reading> reading_of_start(std::string_view sentence) {
  const std::string words = words_of(sentence.substr(0, 60));
  if (starts(words,
             "never mind|dont know|do not know|dont worry|must have been|should we|should i|should "
             "the|should it")) {
    return std::nullopt;
  }
  if (starts(words, binding_leads)) return Reading::must;
  return starts(words, soft_leads) ? std::optional(Reading::should) : std::nullopt;
}

}  // namespace

std::size_t word_count(std::string_view text) {
  const std::string words = words_of(text);
  return static_cast<std::size_t>(std::count(words.begin(), words.end(), ' ')) - 1;
}

std::optional<Reading> reading_of_heading(std::string_view heading) {
  constexpr std::size_t longest_heading = 7;
  if (word_count(heading) > longest_heading) return std::nullopt;
  const std::string words = words_of(heading);
  if (is_lead_in(heading)) return starts(words, soft_leads) ? Reading::should : Reading::must;
  if (has(words, "decisions|decision") &&
      has(words, "to make|to be made|to take|needed|pending|required|outstanding|awaiting"))
    return Reading::question;
  if (has(words,
          "allowed|permitted|out of "
          "scope|resolved|answered|closed|rejected|superseded|alternatives|retired|obsolete|"
          "dropped|non "
          "requirements|non goals|next steps|todo|examples")) {
    return Reading::unclassified;
  }
  if (has(words, "blockers|blocker|blocked|blocking")) return Reading::blocker;
  if (has(words,
          "questions|question|unresolved|unknowns|undecided|open issues|open items|open "
          "points|open decisions|pending decisions|decisions needed|to decide|to be decided")) {
    return Reading::question;
  }
  if (has(words, "decisions|decision log|decided|choices") || is_one_of(words, "decision"))
    return Reading::decision;
  if (has(words,
          "constraints|constraint|rules|rule|requirements|invariants|guardrails|restrictions|"
          "boundaries|non negotiables|musts|must haves|donts|policies")) {
    return has(words, "soft|optional") ? Reading::should : Reading::must;
  }
  if (has(words,
          "gotchas|pitfalls|caveats|warnings|conventions|preferences|guidelines|style|"
          "recommendations|nice to have")) {
    return Reading::should;
  }
  return std::nullopt;
}

bool is_only_a_label(std::string_view heading) {
  constexpr std::size_t longest_label = 4;
  const std::size_t mark = heading.find_first_of(":?");
  return word_count(heading) <= longest_label &&
         (mark == std::string_view::npos || heading.substr(mark) == ":");
}

std::optional<Reading> reading_of_sentence(std::string_view sentence) {
  constexpr std::size_t longest_label = 40;
  if (sentence.ends_with('?')) return std::nullopt;
  if (const auto reading = reading_of_start(sentence)) return reading;
  for (const std::string_view mark : {": ", ". ", " - ", " — "}) {
    const std::size_t at = sentence.find(mark);
    if (at > longest_label) continue;
    if (const auto reading = reading_of_start(sentence.substr(at + mark.size()))) return reading;
  }
  const auto shouts = [&](std::string_view word) {
    return sentence.find(word) != std::string_view::npos;
  };
  if (shouts(" MUST ") || shouts(" NEVER ") || shouts(" ALWAYS ")) return Reading::must;
  return shouts(" SHOULD ") ? std::optional(Reading::should) : std::nullopt;
}

bool is_lead_in(std::string_view label) {
  const std::string words = words_of(label);
  return is_one_of(words, binding_leads) || is_one_of(words, soft_leads) ||
         is_one_of(words,
                   "never do|always do|do not do|must not|you must not|you must never|should "
                   "not|donts|forbidden|prohibited|not allowed|off limits|ask first|things to "
                   "avoid|what not to do|do not touch");
}

bool negates(std::string_view label) {
  return has(words_of(label),
             "never|not|no|dont|donts|avoid|forbidden|prohibited|banned|disallowed|anti|"
             "antipatterns|bad|wrong|mistakes|deprecated|off limits");
}

bool says_nothing(std::string_view text) {
  constexpr std::size_t longest = 7;
  if (text.find_first_not_of("-. ") == std::string_view::npos) return true;
  if (word_count(text) > longest) return false;
  const std::string words = words_of(text);
  if (has(words, "of|may|must|should|shall|allowed|except|but")) return false;
  return starts(words, "none|n a|tbd") ||
         is_one_of(words, "nothing|nothing yet|nothing so far|not applicable") ||
         (starts(words, "no|there are no") &&
          has(words, "blockers|questions|constraints|decisions|known issues|open issues") &&
          !has(words, "without|in|to|before|on"));
}

std::optional<std::string_view> reason_in(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos ||
      !is_one_of(words_of(text.substr(0, colon)), "why|rationale|reason|because"))
    return std::nullopt;
  return text::trim(text.substr(colon + 1));
}

}  // namespace babelci::author
