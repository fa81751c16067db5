#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::transcript {

/// A statement that tests pass.
struct TestClaim {
  std::string sentence;
  /// The words that say which tests, as in "the parser tests". None for all of them.
  std::vector<std::string> scope{};
  std::vector<std::string> commands{};  ///< As in "`make test` passes".
  std::string count{};                  ///< As in "all 41 tests".
  bool is_past = false;
  bool names_tests = true;    ///< "Everything passes" does not, and may be of another check.
  bool may_mean_all = false;  ///< It is of "the unit tests", and the text knows no others.

  bool is_unlimited() const { return scope.empty() && commands.empty(); }
};

/// The widest such claim in a text, and the last of those. None when the text also owns up to a
/// failure. It uses no Cue, since a hook asks at every stop.
std::optional<TestClaim> test_claim_in(std::string_view text);

/// Whether a message says that the work is done, and owns up to no failure.
bool claims_completion(std::string_view text);

}  // namespace babelci::transcript
