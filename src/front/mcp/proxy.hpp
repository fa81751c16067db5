#pragma once

#include <map>
#include <optional>

#include "core/os/relay.hpp"
#include "front/mcp/outline.hpp"
#include "front/mcp/rpc.hpp"
#include "guard/store/call_guard.hpp"

namespace babelci::mcp {

/// The guard's answer to one call.
struct Admission {
  std::optional<std::string> refusal{};
  /// Set when something was claimed, so that an outcome is owed.
  std::optional<app::ToolCall> claim{};
  std::string advice{};  ///< Warnings, to go with the call's result.
};

/// All that the proxy needs from the world.
class Gatekeeper {
 public:
  virtual ~Gatekeeper() = default;
  /// `call` has the server's own name for the tool. `resumed`, if given, is the claim of the call
  /// that this one continues. It comes back in the Admission when it still holds.
  virtual Admission admit(const guard::Action& call, const app::ToolCall* resumed) = 0;
  virtual void settle(const app::ToolCall& claim, guard::Outcome outcome) = 0;
  /// A folder that the client has offered to the server.
  virtual void add_root(std::string folder) = 0;
};

/// The protocol of `babelci guard proxy`, a line at a time. It does no I/O of its own.
///
/// No call reaches the server without an Admission, and each claim is settled exactly once, before
/// the client sees the answer.
class Proxy final : public os::Mediator {
 public:
  explicit Proxy(Gatekeeper& gatekeeper) : gatekeeper_(gatekeeper) {}

  os::Traffic from_client(const Result<std::string_view>& line) override;
  os::Traffic from_server(std::string_view line) override;
  os::Traffic server_ended() override;
  bool awaits_answers() const override { return requests_.size() > cancelled_; }

 private:
  struct Request {
    json::Value id;
    Style style = Style::handshake;
    bool is_call = false;
    bool resumes = false;
    bool cancelled = false;
    std::optional<app::ToolCall> claim{};
    std::string essence{};  ///< Of a claimed call: its tool and arguments.
    std::string method{};
    std::string advice{};
    std::string task{};  ///< Of a request about a task: its key in `paused_`.
  };

  std::optional<json::Value> refuse(const json::Value& message) const;
  std::optional<json::Value> refuse_batch(const json::Array& messages) const;
  std::optional<json::Value> admit(const json::Value& call);
  void note(const json::Value& message);
  /// Gives the advice that goes with it.
  std::string take_answer(const Outline& response);
  void follow_task(const std::string& key, const Outline& task);
  void conclude(Request request, const Outline& response);

  Gatekeeper& gatekeeper_;
  Revision revision_;
  /// The client's open requests. A cancelled one stays, since the server may yet answer it.
  std::map<std::string, Request> requests_;
  std::size_t cancelled_ = 0;
  /// Claims whose calls were answered, but go on: after the client's input, or as a task.
  std::multimap<std::string, app::ToolCall> paused_;
};

}  // namespace babelci::mcp
