#include "transcript/audit/test_claims.hpp"

#include <algorithm>
#include <span>

#include "core/text/text.hpp"
#include "transcript/audit/names.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

using Clause = std::span<const std::string_view>;

constexpr std::size_t longest_sentence = 1000;

constexpr std::string_view test_nouns = "tests test suite suites specs testsuite";
constexpr std::string_view runner_names = "ctest jest mocha phpunit pytest rspec vitest";
constexpr std::string_view other_checks =
    "build builds check checks ci format formatting lint linter linting typecheck types validation";
constexpr std::string_view passing = "pass passes passed passing green succeed succeeds succeeded";
/// What may stand between the two.
constexpr std::string_view links =
    ", again all also and are both build builds cases checks continue currently fully have has is "
    "lint linting now ran run runs still suite successfully to typecheck were";
/// Words before the noun that do not narrow it.
constexpr std::string_view whole_set =
    "all and both complete entire every everything existing full of our project the whole your";
/// A noun phrase starts after one of these.
constexpr std::string_view phrase_starts = ", all the and that now with confirmed verified but so";
constexpr std::string_view hedges =
    "assuming before can claimed confirm could ensure ensures ensuring expect expected had if "
    "hopefully may might most must need needs neither never no none not once only previously said "
    "see should some sure to unless until verify when whether why will would earlier originally";
constexpr std::string_view failing = "fail fails failed failing failure failures red errored";

bool is_count(std::string_view word) { return std::all_of(word.begin(), word.end(), is_digit); }

bool has_any(Clause words, std::string_view list) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return is_among(list, word); });
}

/// Whether a word of the first list is followed at once by one of the second.
bool has_pair(Clause words, std::string_view firsts, std::string_view seconds) {
  return std::adjacent_find(words.begin(), words.end(),
                            [&](std::string_view first, std::string_view second) {
                              return is_among(firsts, first) && is_among(seconds, second);
                            }) != words.end();
}

bool is_excuse(Clause words, std::size_t at) {
  return is_among("preexisting unrelated flaky flake flakes", words[at]) ||
         has_pair(words.subspan(at).first(std::min<std::size_t>(words.size() - at, 2)), "pre",
                  "existing");
}

/// "The two that remain are unrelated" does, and "I left an unrelated typo" does not.
bool excuses_a_test(Clause words, std::size_t excuse) {
  // "Fixed the flaky test" tells of the work, and excuses nothing.
  if (has_any(words, "fixed") && !has_any(words, "but not other others remaining still") &&
      excuse > 0 && is_among("a an the", words[excuse - 1]))
    return false;
  if (words[excuse].starts_with("flak") || has_any(words, failing) ||
      has_any(words, "error errors timeout timeouts"))
    return true;
  constexpr std::string_view pauses = ", ; and but";
  std::size_t start = excuse;
  while (start > 0 && !is_among(pauses, words[start - 1])) --start;
  std::size_t end = excuse;
  while (end < words.size() && !is_among(pauses, words[end])) ++end;
  const Clause clause = words.subspan(start, end - start);
  if (has_any(clause, test_nouns)) return !has_any(clause, passing);
  // Before a noun it describes that noun, and at the start of a sentence it opens an aside.
  const std::size_t next = excuse + (words[excuse] == "pre" ? 2 : 1);
  if (next < end ? !is_among("in on ones to", words[next]) : excuse == 0 && end < words.size())
    return false;
  return !has_any(words.subspan(start, excuse - start),
                  "change changes diff edit edits file files readme typo warning warnings");
}

bool has_excuse(Clause words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (is_excuse(words, at) && excuses_a_test(words, at)) return true;
  }
  return false;
}

/// "2 tests still fail" and "the failures are unrelated" do. "I fixed the failing test" does not.
bool sentence_admits_failure(Clause words, std::string_view plain) {
  if (has_excuse(words)) return true;
  if (has_any(words, passing) &&
      (has_any(words, "except apart aside besides") || contains(plain, " other than ")))
    return true;
  if (has_any(words, passing) && (plain.ends_with(" do not ") || plain.ends_with(" does not ")))
    return true;
  const bool tells_of_mending =
      has_any(words, "fixed fix fixes fixing resolved was were previously now");
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (at > 0 && words[at - 1] == "still" && is_among("broken crashing erroring", words[at]))
      return true;
    if (!is_among(failing, words[at])) continue;
    const Clause lead =
        words.subspan(at - std::min<std::size_t>(at, 3), std::min<std::size_t>(at, 3));
    if (has_any(lead, "0 no zero without not never")) continue;
    const Clause rest = words.subspan(at + 1);
    if (rest.size() >= 2 && rest[0] == "as" && is_among("expected intended", rest[1]) &&
        has_any(words.first(at), test_nouns) && !has_any(words, "was were before without"))
      return true;
    const bool is_present =
        at > 0 && is_among("now still", words[at - 1]) && !has_any(lead, "was were");
    if (tells_of_mending && !is_present) continue;
    const bool is_counted = std::any_of(lead.begin(), lead.end(), is_count);
    if (is_counted ||
        has_any(lead, "still remaining only one two three tests test suite known expected") ||
        has_any(words.subspan(at), "remain remains"))
      return true;
  }
  return false;
}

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
    } else if (!is_among(whole_set, word) && !is_among("again are is ran run still", word) &&
               !is_among(test_nouns, word)) {
      claim.scope.emplace_back(word);
    }
  }
}

/// Whether the words before the noun make a goal of it: "get the tests passing".
bool is_aim(Clause lead) {
  return has_pair(lead, "check get getting keep make require requires want wants",
                  "all every everything existing tests that the these those") ||
         has_pair(lead, "soon", "as");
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

/// "Pass", and also the "clean" of "runs clean" and the "no" of "no failures".
bool says_passing(Clause words, std::size_t at) {
  if (words[at] == "clean") return at > 0 && is_among("ran run runs", words[at - 1]);
  return is_among(passing, words[at]) ||
         (words[at] == "no" && at + 2 == words.size() && words[at + 1] == "failures");
}

/// Whether the words before a verb stand for the tests without naming them: "everything", "all 43"
/// or "43/43". They start at `subject`.
bool implies_tests(Clause words, std::size_t subject, std::size_t verb) {
  if (has_any(words, other_checks) && !has_any(words, test_nouns)) return false;
  const Clause lead = words.subspan(subject, verb - subject);
  if (has_any(lead, other_checks)) return false;
  if (subject > 0 && words[subject - 1] == "everything") return true;
  if (subject > 0 && !is_among(", and", words[subject]) && !is_among("; so", words[subject - 1]))
    return false;
  return has_pair(words.subspan(subject, verb + 1 - subject), "all", "green") ||
         std::adjacent_find(lead.begin(), lead.end(),
                            [](std::string_view first, std::string_view second) {
                              return is_count(second) && (first == "all" || first == second);
                            }) != lead.end();
}

/// The claim whose verb is at `verb`.
std::optional<TestClaim> claim_at(Clause words, std::size_t verb) {
  constexpr std::size_t most_links = 5;
  std::size_t noun = verb;
  while (noun > 0 && verb - noun < most_links && !is_among(test_nouns, words[noun - 1]) &&
         (is_among(links, words[noun - 1]) || is_count(words[noun - 1]))) {
    --noun;
  }
  const Clause rest = words.subspan(verb + 1);
  const bool noun_follows = rest.size() >= 2 && rest[0] == "all" &&
                            has_any(rest.first(std::min<std::size_t>(rest.size(), 3)), "tests");
  const bool by_runner = noun > 0 && is_among(runner_names, words[noun - 1]);
  const bool by_noun = by_runner || (noun > 0 && is_among(test_nouns, words[noun - 1]));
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
  if (is_implied && (has_any(words.subspan(start, noun - start), "almost goal nearly was were") ||
                     (!rest.empty() && is_among("into to", rest[0]))))
    return std::nullopt;
  if (is_aim(words.subspan(start, noun + 1 - start)) ||
      is_of_other_circumstances(words.first(noun)) ||
      (!rest.empty() &&
       is_among("alone before earlier individually previously separately", rest[0])))
    return std::nullopt;
  // In "the test passes a mock", the verb is another.
  if (!noun_follows && !rest.empty() && is_among("a an the it its their through", rest[0]))
    return std::nullopt;

  TestClaim claim{.sentence = {},
                  .is_past = is_among("passed succeeded", words[verb]) ||
                             has_any(words.subspan(noun, verb - noun), "were"),
                  .names_tests = !is_implied};
  if (by_runner) claim.scope.emplace_back(words[noun]);
  if (!noun_follows) read_scope(words.subspan(start, noun - start), claim);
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

/// What is quoted is another's words. A quotation may run on from one sentence to the next.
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

bool may_claim(std::string_view text) {
  for (const std::string_view sign :
       {"pass", "Pass", "PASS", "green", "succeed", " clean", "o failures"}) {
    if (contains(text, sign)) return true;
  }
  return false;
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
    for (const std::string_view sentence : sentences_of(line.text)) {
      const std::string own = outside_quotations(sentence, is_quoted);
      if (sentence.size() > longest_sentence || !may_claim(own)) continue;
      const std::string plain = plain_words(own);
      const std::vector<std::string_view> words = each_word(plain);
      for (std::size_t at = 0; at < words.size(); ++at) {
        std::optional<TestClaim> claim =
            says_passing(words, at) ? claim_at(words, at) : std::nullopt;
        if (!claim || (widest && widest->scope.empty() && !claim->scope.empty())) continue;
        if (widest && !claim->names_tests) continue;
        claim->sentence = sentence;
        if (counts_a_fraction(sentence)) claim->scope.emplace_back("test");
        for_each_file_name(sentence.substr(0, sentence.find("pass")), [&](std::string_view name) {
          claim->scope.emplace_back(text::trim(plain_words(name)));
        });
        widest = std::move(claim);
      }
    }
  }
  // After "I added five tests", "all 5 pass" is of those alone.
  if (widest && !widest->names_tests && !widest->count.empty() &&
      has_any(each_word(plain_words(text)), "added new wrote"))
    widest->scope.emplace_back("test");
  return widest && !admits_failure(text) ? widest : std::nullopt;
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

bool excuses_failure(std::string_view text) {
  const std::string plain = plain_words(text.substr(0, 4 * longest_sentence));
  return has_excuse(each_word(plain));
}

bool admits_failure(std::string_view text) {
  for (const ProseLine& line : prose_lines(text)) {
    for (const std::string_view sentence : sentences_of(line.text)) {
      const std::string plain = plain_words(sentence.substr(0, longest_sentence));
      if (sentence_admits_failure(each_word(plain), plain)) return true;
    }
  }
  return false;
}

}  // namespace babelci::transcript
