#include "handoff/author/wording.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"

namespace babelci::author {
namespace {

/// Lower-case words between single spaces, with one before and after, and no numbering.
std::string words_of(std::string_view text) {
  constexpr std::string_view curly_apostrophe = "’";
  const std::string lower = text::ascii_lower(text);
  std::string words = " ";
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const char c = lower[i];
    if (c >= 'a' && c <= 'z') {
      words += c;
    } else if (lower.compare(i, curly_apostrophe.size(), curly_apostrophe) == 0) {
      i += curly_apostrophe.size() - 1;
    } else if (c != '\'' && words.back() != ' ') {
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

struct Cue {
  Reading reading;
  std::string_view anywhere;
  std::string_view alone{};  ///< Words too common to count inside a longer name.
};

// The first row that fits decides.
// clang-format off
constexpr Cue heading_cues[] = {
    {Reading::dead_end,
     "dead ends|dead end|didnt work|did not work|doesnt work|does not work|failed approaches|"
     "failed attempts|failed experiments|what failed|tried|ruled out|abandoned|false starts|"
     "rejected approaches|rejected ideas|rejected alternatives|things that failed"},
    {Reading::unclassified,
     "allowed|permitted|out of scope|resolved|answered|closed|rejected|superseded|alternatives|"
     "retired|obsolete|dropped|non requirements|non goals|examples|definition of done|"
     "status codes|decision tree|state management|system requirements"},
    {Reading::question,
     "decisions to make|decisions to be made|decisions to take|decisions needed|decision needed|"
     "decisions pending|decisions required|decision required|pending decisions|open decisions|"
     "outstanding decisions|decisions awaiting|to decide|to be decided"},
    {Reading::blocker, "blockers|blocked", "blocker|blocking|blocking issues"},
    {Reading::question,
     "questions|unresolved|unknowns|undecided|open issues|open points|open forks|open question",
     "question"},
    {Reading::next_step,
     "next steps|next step|whats next|what is next|next up|up next|next actions|next action|"
     "next tasks|next task|next work|do next|todo|todos|to do list|remaining work|remaining tasks|"
     "work remaining|whats left|what is left|left to do|still to do|what remains|pending tasks|"
     "pending work|open items|open tasks|action items|immediate actions|follow ups|not done|"
     "not yet done|not started|pick up here|where to resume|resume here|should proceed|"
     "outstanding work|unfinished|do before launch|do before release",
     "next|to do|remaining|pending|next session|for the next session|follow up|backlog|outstanding"},
    {Reading::decision, "decisions|decision log|decided|design choices|key choices",
     "decision|choices|settled"},
    {Reading::must,
     "constraints|rules|requirements|invariants|guardrails|restrictions|non negotiables|musts|"
     "must haves|donts|policies|hard rule|working rule|golden rule|working agreement|forbidden|"
     "prohibited|should not do|must not do",
     "rule|constraint|boundaries|hard boundaries|safety boundaries"},
    {Reading::should,
     "gotchas|pitfalls|caveats|conventions|preferences|guidelines|recommendations|nice to have|"
     "code style|coding style|working style|style guide",
     "style|warnings"},
    {Reading::progress,
     "progress|completed|accomplished|accomplishments|what was done|whats done|what is done|"
     "what we did|what i did|work done|done so far|work so far|done this session|what changed|"
     "changes made|what worked|what works|whats working|whats built|what was built|what got built|"
     "current state|current status|current work|where we are|where things stand|left off|"
     "session produced|session summary|recent actions",
     "status|done|finished|shipped|implemented|tl dr|tldr|tl dr state"},
};
// clang-format on

constexpr std::string_view binding_leads =
    "never|always|do not|dont|must|you must|we must|you may not|under no circumstances|make "
    "sure|only ever";
constexpr std::string_view soft_leads =
    "prefer|avoid|should|you should|we should|try to|try not to|ideally|consider";

std::optional<Reading> reading_of_start(std::string_view sentence) {
  const std::string words = words_of(sentence.substr(0, 60));
  if (starts(words,
             "never mind|dont know|do not know|dont worry|must have been|should we|should i|should "
             "the|should it|always on")) {
    return std::nullopt;
  }
  if (starts(words, binding_leads)) return Reading::must;
  return starts(words, soft_leads) ? std::optional(Reading::should) : std::nullopt;
}

/// A heading less its remark in brackets. One that is all in brackets stays whole.
std::string_view without_remark(std::string_view heading) {
  const std::size_t open = heading.find_first_of("([");
  if (open == std::string_view::npos) return heading;
  if (word_count(heading.substr(0, open)) > 0) return text::trim(heading.substr(0, open));
  const std::string_view rest =
      heading.substr(std::min(heading.find_first_of(")]"), heading.size()));
  return word_count(rest) > 0 ? rest : heading;
}

/// The parts of "Status — ready" or "Git: rules", each of which could be the section's name.
std::vector<std::string_view> names_in(std::string_view heading) {
  for (const std::string_view mark : {": ", " — ", " – ", " - "}) {
    const std::size_t at = heading.find(mark);
    if (at != std::string_view::npos)
      return {heading.substr(0, at), heading.substr(at + mark.size())};
  }
  return {heading};
}

std::optional<Reading> reading_of_name(std::string_view name) {
  constexpr std::size_t longest_name = 8;
  if (word_count(name) > longest_name) return std::nullopt;
  const std::string words = words_of(name);
  if (is_lead_in(name)) return starts(words, soft_leads) ? Reading::should : Reading::must;
  for (const Cue& cue : heading_cues) {
    if (!has(words, cue.anywhere) && (cue.alone.empty() || !is_one_of(words, cue.alone))) continue;
    return cue.reading == Reading::must && has(words, "soft|optional") ? Reading::should
                                                                       : cue.reading;
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Reading reading) {
  constexpr std::string_view names[] = {"MUST",      "SHOULD",   "decision",
                                        "question",  "blocker",  "progress",
                                        "next step", "dead end", "unclassified"};
  return names[static_cast<std::size_t>(reading)];
}

std::size_t word_count(std::string_view text) {
  const std::string words = words_of(text);
  return static_cast<std::size_t>(std::count(words.begin(), words.end(), ' ')) - 1;
}

double likeness(std::string_view a, std::string_view b) {
  const std::string texts[] = {words_of(a), words_of(b)};
  const auto distinct = [](const std::string& words) {
    const std::vector<std::string_view> all = text::split(text::trim(words), ' ');
    return std::set(all.begin(), all.end());
  };
  const std::set<std::string_view> first = distinct(texts[0]);
  const std::set<std::string_view> second = distinct(texts[1]);
  const auto shared = std::count_if(first.begin(), first.end(), [&](std::string_view word) {
    return !word.empty() && second.contains(word);
  });
  return 2.0 * static_cast<double>(shared) / static_cast<double>(first.size() + second.size());
}

std::optional<Reading> reading_of_heading(std::string_view heading) {
  const std::string_view plain = without_remark(heading);
  if (plain.data() == heading.data() &&
      is_one_of(words_of(heading.substr(plain.size())), "resolved|answered|closed|obsolete")) {
    return Reading::unclassified;
  }
  for (const std::string_view name : names_in(plain)) {
    if (const std::optional<Reading> reading = reading_of_name(name)) return reading;
  }
  return std::nullopt;
}

std::optional<Reading> reading_of_label(std::string_view line) {
  constexpr std::size_t longest_label = 3;
  const std::size_t colon = line.find(": ");
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view label = line.substr(0, colon);
  if (word_count(label) > longest_label || label.find('`') != std::string_view::npos)
    return std::nullopt;
  return reading_of_name(label);
}

bool is_only_a_label(std::string_view heading) {
  constexpr std::size_t longest_label = 5;
  const std::string_view plain = without_remark(heading);
  const std::size_t mark = plain.find_first_of(":?");
  return word_count(plain) <= longest_label &&
         (mark == std::string_view::npos || plain.substr(mark) == ":");
}

bool is_numbered(std::string_view heading) {
  const std::size_t digit = heading.find_first_of("0123456789");
  if (digit == std::string_view::npos) return false;
  const std::string before = words_of(heading.substr(0, digit));
  return before == " " || is_one_of(before, "step|task|phase|decision|attempt|approach|option|d|q");
}

std::optional<Reading> reading_of_sentence(std::string_view sentence) {
  constexpr std::size_t longest_label = 40;
  if (sentence.ends_with('?')) return std::nullopt;
  if (forbids_outright(sentence)) return Reading::must;
  if (const auto reading = reading_of_start(sentence)) return reading;
  for (const std::string_view mark : {": ", ". ", " - ", " — "}) {
    const std::size_t at = sentence.find(mark);
    if (at > longest_label) continue;
    if (const auto reading = reading_of_start(sentence.substr(at + mark.size()))) return reading;
  }
  // Far into a paragraph, capitals only stress a fact.
  const auto shouts = [&](std::string_view word) {
    return sentence.find(word) < 2 * longest_label;
  };
  if (shouts(" MUST ") || shouts(" NEVER ") || shouts(" ALWAYS ")) return Reading::must;
  return shouts(" SHOULD ") ? std::optional(Reading::should) : std::nullopt;
}

bool forbids_outright(std::string_view sentence) {
  constexpr std::string_view word = "FORBIDDEN";
  const std::size_t at = sentence.find(word);
  if (at == std::string_view::npos) return false;
  // In code, or after 403, it is an error's name.
  const std::string_view before = sentence.substr(0, at);
  return std::count(before.begin(), before.end(), '`') % 2 == 0 && !before.ends_with("403 ") &&
         !before.ends_with('_') && !sentence.substr(at + word.size()).starts_with('_');
}

bool is_lead_in(std::string_view label) {
  const std::string words = words_of(label);
  return is_one_of(words, binding_leads) || is_one_of(words, soft_leads) ||
         is_one_of(words,
                   "never do|always do|do not do|must not|you must not|you must never|should "
                   "not|donts|forbidden|prohibited|not allowed|off limits|ask first|things to "
                   "avoid|what not to do|do not touch");
}

bool only_points(std::string_view label) {
  return has(words_of(label), "these|the following|as follows") && !negates(label) &&
         !starts(words_of(label), "when|if|before|after|for|in|on|during|while");
}

bool negates(std::string_view label) {
  const std::string_view plain = without_remark(label);
  return has(words_of(plain),
             "never|not|no|dont|donts|avoid|forbidden|prohibited|banned|disallowed|anti|"
             "antipatterns|bad|wrong|mistakes|deprecated|off limits") ||
         has(words_of(label), "never do|not do|dont do");
}

bool prohibits(std::string_view sentence) {
  return starts(words_of(sentence.substr(0, 20)), "never|do not|dont");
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
