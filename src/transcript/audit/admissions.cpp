#include "transcript/audit/admissions.hpp"

#include "transcript/audit/test_words.hpp"

namespace babelci::transcript {
namespace {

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

}  // namespace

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
