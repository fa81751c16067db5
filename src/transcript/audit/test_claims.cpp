#include "transcript/audit/test_claims.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/audit/admissions.hpp"
#include "transcript/audit/claim_wording.hpp"
#include "transcript/audit/names.hpp"
#include "transcript/audit/test_words.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view other_checks =
    "build builds check checks ci format formatting lint linter linting typecheck types validation";
/// What may stand between the tests and their passing.
constexpr std::string_view links =
    ", again all also and are both build builds cases checks continue currently fully have has is "
    "lint linting now ran run runs still suite successfully to typecheck were";
/// What may follow the verb. Anything else is its object, as in "the test passes a mock".
constexpr std::string_view sequels =
    ", ; across after again all along also and as at because both but clean for green here in "
    "including just now on plus since so still too under unchanged unmodified using via when while "
    "with without";
/// Words before the noun that do not narrow it.
constexpr std::string_view whole_set =
    "all and both complete entire every everything existing full of our project the whole your";
/// A noun phrase starts after one of these.
constexpr std::string_view phrase_starts = ", all the and that now with confirmed verified but so";
constexpr std::string_view hedges =
    "assuming before can claimed confirm could ensure ensures ensuring expect expected had if "
    "hopefully may might most must need needs neither never no none not once only previously said "
    "see should some sure to unless until verify when whether why will would earlier originally "
    "yesterday";

/// Reads backwards from the noun.
void read_scope(Clause before, TestClaim& claim) {
  constexpr std::size_t longest_phrase = 6;
  for (std::size_t at = before.size();
       at-- > before.size() - std::min(before.size(), longest_phrase);) {
    const std::string_view word = before[at];
    if (is_among(phrase_starts, word) || word == ";") break;
    if (is_count(word)) {
      // "39/41 tests pass" claims no more than it says.
      if (!claim.count.empty() && claim.count != word) claim.scope.emplace_back(word);
      claim.count = word;
    } else if (!is_among(whole_set, word) && !is_among("again are checks is ran run still", word) &&
               !is_among(test_nouns, word)) {
      claim.scope.emplace_back(word);
    }
  }
}

/// Whether the words before the noun make a goal of it: "get the tests passing".
bool is_aim(Clause lead) {
  return has_pair(lead, "check get getting keep make require requires want wants",
                  "all every everything existing testcommand tests that the these those") ||
         has_pair(lead, "soon", "as");
}

/// Whether the tests' passing is what another act waits for: "it deploys after the tests pass".
bool is_condition(Clause lead) {
  while (!lead.empty() && is_among("all the", lead.back())) lead = lead.first(lead.size() - 1);
  return !lead.empty() && lead.back() == "after";
}

/// Whether the statement opens with other circumstances than the present: "without my change, ...".
bool is_of_other_circumstances(Clause lead) {
  const auto end_of_last = std::find_if(lead.rbegin(), lead.rend(), [](std::string_view word) {
    return is_among("; but now", word);
  });
  const Clause opening(end_of_last.base(), lead.end());
  if (opening.empty()) return false;
  return has_pair(opening, "after", "you") || has_pair(opening, "on", "main master") ||
         (is_among("before earlier expected goal initially originally previously todo without",
                   opening[0]) &&
          !has_any(opening, "after"));
}

/// "Pass", and also the "no" of "no failures".
bool says_passing(Clause words, std::size_t at) {
  return is_among(passing, words[at]) ||
         (words[at] == "no" && at + 2 == words.size() && words[at + 1] == "failures");
}

/// Whether the verb is that of "all checks pass: lint, types and tests".
bool lists_tests_afterwards(Clause words, std::size_t verb) {
  const Clause list(words.begin() + static_cast<std::ptrdiff_t>(verb),
                    std::find(words.begin() + static_cast<std::ptrdiff_t>(verb), words.end(), ";"));
  return verb > 0 && words[verb - 1] == "checks" && has_any(words.first(verb), "all") &&
         has_any(list, test_nouns) && !has_any(list, hedges) &&
         !has_any(list, "are but excluding is pending skipped skipping were without");
}

/// Whether the words before a verb stand for the tests without naming them: "everything", "all 43"
/// or "43/43". They start at `subject`.
bool implies_tests(Clause words, std::size_t subject, std::size_t verb) {
  if (lists_tests_afterwards(words, verb)) return true;
  if (has_any(words, other_checks) && !has_any(words, test_nouns)) return false;
  const Clause lead = words.subspan(subject, verb - subject);
  if (has_any(lead, other_checks)) return false;
  const bool is_everything = subject > 0 && words[subject - 1] == "everything";
  // After a label, as in "dry run: all green", they stand for what the label names.
  const Clause label = words.first(subject - (is_everything ? 1 : 0));
  const bool has_label =
      is_everything ? !label.empty() && label.back() == "," : words[subject] == ",";
  if (has_label && !label.empty() && !has_any(label, test_nouns) && !has_any(label, runner_names) &&
      !has_any(label,
               "again complete done finished fix fixed now ran result testcommand tested "
               "verification verified"))
    return false;
  if (is_everything) return true;
  if (subject > 0 && !is_among(", and", words[subject]) && !is_among("; so", words[subject - 1]))
    return false;
  if (!lead.empty() && is_count(lead.back()) && has_pair(words.subspan(verb), "0 no", failing))
    return true;
  return has_pair(words.subspan(subject, verb + 1 - subject), "all", "green") ||
         std::adjacent_find(lead.begin(), lead.end(),
                            [](std::string_view first, std::string_view second) {
                              return is_count(second) && (first == "all" || first == second);
                            }) != lead.end();
}

/// The claim whose verb is at `verb`.
std::optional<TestClaim> claim_at(const ClaimWording& wording, Clause words, std::size_t verb) {
  constexpr std::size_t most_links = 7;
  std::size_t noun = verb;
  while (noun > 0 && verb - noun < most_links && !is_among(test_nouns, words[noun - 1]) &&
         (is_among(links, words[noun - 1]) || is_count(words[noun - 1]))) {
    --noun;
  }
  const Clause rest = words.subspan(verb + 1);
  const bool noun_follows = rest.size() >= 2 && rest[0] == "all" &&
                            has_any(rest.first(std::min<std::size_t>(rest.size(), 3)), "tests");
  const bool by_runner = noun > 0 && is_among(runner_names, words[noun - 1]);
  const bool by_command = noun > 0 && words[noun - 1] == command_word;
  const bool by_noun =
      by_runner || by_command || (noun > 0 && is_among(test_nouns, words[noun - 1]));
  const bool is_implied = !noun_follows && !by_noun;
  if (is_implied && !implies_tests(words, noun, verb)) return std::nullopt;
  if (!noun_follows && by_noun) --noun;
  if (is_implied) noun = verb;

  std::size_t start = noun;
  while (start > 0 && !is_among("; but", words[start - 1]) &&
         (words[start - 1] != "," || is_among("if once when", words[0])))
    --start;
  if (has_any(words.subspan(start, noun - start), hedges) || has_any(rest, "? if unless") ||
      (words[verb - std::min<std::size_t>(verb, 1)] == "to" &&
       !has_any(words.first(verb), "continue"))) {
    return std::nullopt;
  }
  if (is_implied && has_any(words.subspan(start, noun - start), "almost goal nearly was were"))
    return std::nullopt;
  if (is_aim(words.subspan(start, noun + 1 - start)) || is_condition(words.first(noun)) ||
      is_of_other_circumstances(words.first(noun)) ||
      (!rest.empty() &&
       is_among("alone before earlier individually previously separately", rest[0])))
    return std::nullopt;
  if (words[verb] != "no" && !rest.empty() && !is_among(sequels, rest[0]) && !is_count(rest[0]) &&
      (!rest[0].ends_with("ly") || rest[0] == "only"))
    return std::nullopt;

  TestClaim claim{.sentence = {},
                  .is_past = is_among("passed succeeded", words[verb]) ||
                             has_any(words.subspan(noun, verb - noun), "were"),
                  .names_tests = !is_implied};
  if (by_runner) claim.scope.emplace_back(words[noun]);
  if (by_command) claim.commands = wording.commands;
  if (!noun_follows && !by_command) read_scope(words.subspan(start, noun - start), claim);
  if (has_pair(words.subspan(start, noun - start), "rest", "of")) claim.scope.emplace_back("test");
  if (!noun_follows && words[noun] == "test" && verb == noun + 1 &&
      !has_any(words.first(noun), "every"))
    claim.scope.emplace_back("test");
  if (rest.size() >= 2 && is_among("for in on", rest[0]))
    claim.scope.emplace_back(rest[rest.size() > 2 && rest[1] == "the" ? 2 : 1]);
  return claim;
}

/// "Done.", "all set", "the feature is now complete".
bool says_done(Clause words) {
  if (words.empty() || words.back() == "?" ||
      has_any(words, "not no if once when until will would should partly almost"))
    return false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!is_among("done complete completed finished set ready", words[at])) continue;
    const bool ends_clause = at + 1 == words.size() || is_among(", ; and", words[at + 1]);
    const bool is_stated =
        at == 0 || is_among("all is are am now everything implementation task work", words[at - 1]);
    if (ends_clause && is_stated && (words[at] != "set" || (at > 0 && words[at - 1] == "all")))
      return true;
  }
  return false;
}

/// Whether the items below a title are still to be done.
bool is_title_of_aims(std::string_view title) {
  const std::string plain = plain_words(title);
  const std::vector<std::string_view> words = each_word(plain);
  return has_any(words, "criteria goal goals pending requirements todo") ||
         has_pair(words, "next", "step steps");
}

/// "41/43" does, and "43/43" does not.
bool counts_a_fraction(std::string_view sentence) {
  constexpr std::string_view digits = "0123456789";
  for (std::size_t at = sentence.find('/'); at != std::string_view::npos;
       at = sentence.find('/', at + 1)) {
    const std::string_view before = sentence.substr(0, at);
    const std::string_view after = sentence.substr(at + 1);
    const std::string_view part = before.substr(before.find_last_not_of(digits) + 1);
    const std::string_view whole = after.substr(0, after.find_first_not_of(digits));
    if (!part.empty() && !whole.empty() && part != whole) return true;
  }
  return false;
}

/// Keeps the widest claim. Those that each name a command add up to one.
void read_claims(std::string_view sentence, const ClaimWording& wording,
                 std::optional<TestClaim>& widest) {
  constexpr std::size_t most_commands = 10;
  const std::vector<std::string_view> words = each_word(wording.plain);
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::optional<TestClaim> claim =
        says_passing(words, at) ? claim_at(wording, words, at) : std::nullopt;
    if (!claim || (widest && widest->is_unlimited() && !claim->is_unlimited())) continue;
    if (widest && !claim->names_tests) continue;
    claim->sentence = sentence;
    if (counts_a_fraction(sentence)) claim->scope.emplace_back("test");
    if (claim->commands.empty()) {
      for_each_file_name(sentence.substr(0, sentence.find("pass")), [&](std::string_view name) {
        claim->scope.emplace_back(text::trim(plain_words(name)));
      });
    } else if (widest && !widest->commands.empty() && widest->scope.empty() &&
               claim->scope.empty() && widest->commands.size() < most_commands) {
      if (!widest->sentence.ends_with(sentence))
        claim->sentence = text::format("{}; {}", widest->sentence, sentence);
      claim->commands.insert(claim->commands.end(), widest->commands.begin(),
                             widest->commands.end());
    }
    widest = std::move(claim);
  }
}

}  // namespace

std::optional<TestClaim> test_claim_in(std::string_view text) {
  if (!may_claim(text)) return std::nullopt;
  std::optional<TestClaim> widest;
  std::string_view title;
  for (const ProseLine& line : prose_lines(text)) {
    if (line.is_title() || !line.is_item) title = line.is_title() ? line.text : "";
    if (line.text.starts_with('>') || line.is_open_task || !may_claim(line.text)) continue;
    if (is_title_of_aims(title.substr(0, longest_sentence)) && !contains(line.text, "\u2705"))
      continue;
    bool is_quoted = false;
    for (const std::string_view sentence : sentences_of(line.text))
      read_claims(sentence, claim_wording_of(sentence, is_quoted), widest);
  }
  if (!widest || admits_failure(text)) return std::nullopt;
  // After "I added five tests", "all 5 pass" is of those alone.
  if (!widest->names_tests && !widest->count.empty() &&
      has_any(each_word(plain_words(text)), "added new wrote"))
    widest->scope.emplace_back("test");
  widest->may_mean_all = widest->scope == std::vector<std::string>{"unit"} &&
                         !names_slow_tests(each_word(plain_words(text)));
  return widest;
}

bool claims_completion(std::string_view text) {
  bool is_claimed = false;
  for (const ProseLine& line : prose_lines(text)) {
    for (const std::string_view sentence : sentences_of(line.text)) {
      const std::string plain = plain_words(sentence.substr(0, longest_sentence));
      const std::vector<std::string_view> words = each_word(plain);
      if (has_any(words, "fail fails failing blocked unable") || contains(plain, " could not "))
        return false;
      is_claimed = is_claimed || (!line.is_item && says_done(words));
    }
  }
  return is_claimed && !admits_failure(text);
}

}  // namespace babelci::transcript
