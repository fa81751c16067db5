#pragma once

#include <optional>
#include <string>

#include "transcript/audit/test_ledger.hpp"

namespace babelci::transcript {

/// The part of the audit that a stop needs: the tests, and the agent's last words.
class TestWatch final : public Listener {
 public:
  explicit TestWatch(TestLedger::State earlier) : ledger_(std::move(earlier)) {}

  void on_message(const Message& message) override {
    if (message.speaker == Speaker::agent) {
      reply_.append(message.text).push_back('\n');
    } else if (message.speaker != Speaker::context) {
      ledger_.hear_final_message(std::exchange(reply_, {}));
    }
    ledger_.on_message(message);
  }
  void on_call(const Call& call) override {
    if (!call.by_subagent) reply_.clear();
    ledger_.on_call(call);
  }
  void on_result(const CallResult& result) override { ledger_.on_result(result); }
  void on_gap(const Gap& gap) override { ledger_.on_gap(gap); }

  TestLedger& ledger() { return ledger_; }
  /// What the agent has said since its last call, if nothing has followed that.
  const std::string& reply() const { return reply_; }

 private:
  TestLedger ledger_;
  std::string reply_;
};

}  // namespace babelci::transcript
