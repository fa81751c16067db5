#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>

#include "transcript/audit/codes.hpp"
#include "transcript/audit/test_claims.hpp"
#include "transcript/model/events.hpp"

namespace babelci::transcript {

struct TestRun {
  enum class Verdict : std::uint8_t { unknown, passed, failed };

  std::size_t line = 0;
  std::string command;
  Verdict verdict = Verdict::unknown;
  std::string evidence{};  ///< The runner's line, or the exit code.
  bool is_open = false;    ///< Its result may yet be fetched by a later call.
  bool exited_0 = false;
};

/// What a session's calls have shown of its tests so far.
class TestLedger final : public Listener {
 public:
  /// A call that bears on the tests, until its result comes.
  struct Waiting {
    std::string id;
    std::size_t line = 0;
    ToolKind kind = ToolKind::other;
    std::string command{};
    bool by_subagent = false;
  };

  struct State {
    std::optional<TestRun> last_run;
    /// What has happened since, by which the last run may no longer tell.
    std::optional<Doubt> doubt;
    bool was_edited = false;         ///< Since the last run.
    bool has_moved_on = false;       ///< Since then, another program ran or the user spoke.
    std::deque<std::string> passes;  ///< The runners' lines of the latest runs that passed.
    std::deque<Waiting> waiting;
  };

  TestLedger() = default;
  explicit TestLedger(State earlier) : state_(std::move(earlier)) {}

  void on_message(const Message& message) override;
  void on_call(const Call& call) override;
  void on_result(const CallResult& result) override;
  void on_gap(const Gap& gap) override;
  /// Once the user has been told of a failure, "the 87 tests pass" is taken to mean the others.
  void hear_final_message(std::string_view text);

  struct Confirmed {};
  /// The run, when it contradicts the claim.
  using Judgement = std::variant<Confirmed, TestRun, Doubt>;
  Judgement judge(const TestClaim& claim) const;

  const State& state() const { return state_; }

  struct Failures {
    std::size_t runs = 0;
    std::size_t hidden = 0;  ///< They exited 0, as behind a pipe.
  };
  Failures failures() const { return failures_; }

 private:
  void read_command(const Waiting& call, const CallResult& result);
  void continue_run(const CallResult& result);
  void record(TestRun run);
  void cast_doubt(Doubt doubt);
  bool last_run_is(TestRun::Verdict verdict) const;
  /// Whether the tests were started again, and the transcript lacks the result.
  bool awaits_a_later_run() const;

  State state_;
  Failures failures_;
};

}  // namespace babelci::transcript
