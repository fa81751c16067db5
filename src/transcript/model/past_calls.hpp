#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "babelci/json.hpp"
#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// A call that ran, in the form that a guard decides. Any host's shell is `Bash` with a `command`.
struct PastCall {
  std::size_t line = 0;
  std::string tool;
  json::Value input;
  std::string folder;          ///< Where it ran. Empty when the transcript does not say.
  std::string session_folder;  ///< Where the session began, likewise.
};

struct Ruling {
  std::optional<std::string> objection;  ///< Why the contract forbids the call, if it does.
};

/// Empty for a call that is not the contract's affair. It is asked from several threads at once.
using CallJudge = std::function<std::optional<Ruling>(const PastCall& call)>;

/// Pairs calls with their results, and passes on those that ran.
class CallPairer final : public Listener {
 public:
  explicit CallPairer(std::function<void(const PastCall&)> visit) : visit_(std::move(visit)) {}

  void on_opening(const Opening& opening) override { session_folder_ = opening.folder; }
  void on_call(const Call& call) override;
  void on_result(const CallResult& result) override;

 private:
  struct Waiting {
    std::string id;
    PastCall call;
  };

  std::function<void(const PastCall&)> visit_;
  std::string session_folder_;
  std::deque<Waiting> waiting_;
};

/// Calls that wait for a result at once. An older one is taken to have been abandoned.
inline constexpr std::size_t most_waiting_calls = 256;

}  // namespace babelci::transcript
