#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

/// The words in which agents speak of tests, and how a clause is searched for them.
namespace babelci::transcript {

using Clause = std::span<const std::string_view>;

inline constexpr std::size_t longest_sentence = 1000;

inline constexpr std::string_view test_nouns = "tests test suite suites specs testsuite";
inline constexpr std::string_view runner_names = "ctest jest mocha phpunit pytest rspec vitest";
inline constexpr std::string_view passing =
    "pass passes passed passing green succeed succeeds succeeded";
inline constexpr std::string_view failing =
    "fail fails failed failing failure failures red errored";

inline bool is_count(std::string_view word) {
  return std::all_of(word.begin(), word.end(), is_digit);
}

/// Whether a word of the first list is followed at once by one of the second.
inline bool has_pair(Clause words, std::string_view firsts, std::string_view seconds) {
  return std::adjacent_find(words.begin(), words.end(),
                            [&](std::string_view first, std::string_view second) {
                              return is_among(firsts, first) && is_among(seconds, second);
                            }) != words.end();
}

/// Whether the words name tests that a project often runs apart from its unit tests.
inline bool names_slow_tests(Clause words) {
  return has_any(words, "acceptance browser e2e end functional integration smoke");
}

}  // namespace babelci::transcript
