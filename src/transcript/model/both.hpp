#pragma once

#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// Gives each event to two listeners, so that a transcript is read once.
class Both final : public Listener {
 public:
  Both(Listener& first, Listener& second) : first_(first), second_(second) {}

  void on_opening(const Opening& opening) override { tell(&Listener::on_opening, opening); }
  void on_message(const Message& message) override { tell(&Listener::on_message, message); }
  void on_call(const Call& call) override { tell(&Listener::on_call, call); }
  void on_result(const CallResult& result) override { tell(&Listener::on_result, result); }
  void on_compaction(const Compaction& compaction) override {
    tell(&Listener::on_compaction, compaction);
  }
  void on_gap(const Gap& gap) override { tell(&Listener::on_gap, gap); }
  void on_rewind(const Rewind& rewind) override { tell(&Listener::on_rewind, rewind); }

 private:
  template <class Event>
  void tell(void (Listener::*handler)(const Event&), const Event& event) {
    (first_.*handler)(event);
    (second_.*handler)(event);
  }

  Listener& first_;
  Listener& second_;
};

}  // namespace babelci::transcript
