#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transcript/audit/codes.hpp"
#include "transcript/audit/history.hpp"
#include "transcript/audit/instructions.hpp"
#include "transcript/audit/test_ledger.hpp"
#include "transcript/model/past_calls.hpp"

namespace babelci::transcript {

/// How the hooks head what they tell the agent, by which the audit knows its own words.
inline constexpr std::string_view recall_heading = "# From babelci: the user's earlier words";
inline constexpr std::string_view warning_heading = "# From babelci: not in the transcript";

struct Finding {
  Code code;
  std::size_t line;  ///< Of the summary, the claim or the call.
  std::string text;
  std::string evidence;
  std::size_t evidence_line = 0;           ///< Of the instruction or the run.
  Firmness firmness = Firmness::guidance;  ///< Of a lost instruction.
};

struct Unchecked {
  std::size_t line;
  Doubt doubt;
};

struct Tally {
  std::size_t prompts = 0;
  std::size_t calls = 0;
  std::size_t compactions = 0;
  std::size_t failed_runs = 0;
  std::size_t hidden_failures = 0;  ///< Of those, the ones that exited 0.
  std::size_t calls_judged = 0;     ///< By a contract.
  std::size_t test_claims = 0;      ///< That could be checked.
  std::size_t assertions = 0;       ///< Of summaries, likewise.
};

/// What one session's audit found. Texts are as the transcript has them, secrets included.
struct Audit {
  Tally tally;
  std::vector<Instruction> instructions;
  std::vector<Finding> findings;  ///< By line.
  std::vector<Unchecked> unchecked;
};

/// Audits a session as its events arrive.
class Auditor final : public Listener {
 public:
  /// All that an Auditor needs to go on where another left off.
  struct Memory {
    std::vector<Instruction> instructions;
    History::Index history;
    TestLedger::State tests;
    bool has_start = false;
    bool has_gap = false;
    bool has_other_language = false;
  };

  Auditor() = default;
  explicit Auditor(Memory earlier);

  void on_message(const Message& message) override;
  void on_call(const Call& call) override;
  void on_result(const CallResult& result) override;
  void on_compaction(const Compaction& compaction) override;
  void on_gap(const Gap& gap) override;
  void on_rewind(const Rewind& rewind) override { instructions_.rewind_to(rewind.to_line); }

  /// Notes a contract's decision on a call that ran.
  void add_ruling(std::size_t line, std::string call, Ruling ruling);

  /// Ends the session.
  Audit finish();

  Memory memory();

  /// The line of the last one that it saw, or 0.
  std::size_t last_compaction() const { return last_compaction_; }
  /// Whether the agent has taken no step since that.
  bool ends_with_compaction() const { return ends_with_compaction_; }
  std::size_t last_line() const { return last_line_; }
  const TestLedger& tests() const { return tests_; }

 private:
  struct Passage {
    std::size_t line;
    std::string text;
    bool lacks_last_record = false;
  };

  std::string_view without_recall(std::string_view text);
  std::string_view within_limit(std::string_view passage, std::size_t line);
  void check_final_message();
  void check_summary();
  void check_test_claim(const TestClaim& claim, std::size_t line);
  void note_once(std::size_t line, Doubt doubt);

  Audit audit_;
  Instructions instructions_;
  History history_;
  TestLedger tests_;
  std::size_t last_line_ = 0;
  std::size_t last_compaction_ = 0;
  bool ends_with_compaction_ = false;
  bool has_start_ = false;  ///< Something was said to the agent.
  bool has_whole_history_ = true;
  bool has_other_language_ = false;  ///< The user wrote a prompt in one.
  std::set<Doubt> noted_;
  /// The agent's words since its last call. They are final if no call follows.
  std::optional<Passage> reply_;
  /// It waits for the agent's next step, since a prompt can be written after the summary of it.
  std::optional<Passage> summary_;
};

/// The evidence against a claim that `run` contradicts.
std::string evidence_of(const TestRun& run);

}  // namespace babelci::transcript
