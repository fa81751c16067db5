#pragma once

#include <functional>
#include <optional>

#include "front/mcp/rpc.hpp"
#include "front/mcp/tools.hpp"

namespace babelci::mcp {

/// What a command printed, and how it ended.
struct Printed {
  app::Exit exit = app::Exit::pass;
  std::string out{};
  std::string err{};
};

/// The protocol of `babelci mcp`, a line at a time. It does no I/O of its own.
class Server {
 public:
  using Runner = std::function<Printed(Invocation)>;

  explicit Server(Runner run) : run_(std::move(run)) {}

  /// The line to send back, or "" when none is due.
  std::string answer(std::string_view line);

 private:
  std::optional<json::Value> reply_to(const json::Value& message);
  json::Value serve(const json::Value& request);
  json::Object initialize(const json::Value& params);
  json::Value call(const json::Value& request);

  Runner run_;
  Revision revision_;
  bool takes_batches_ = false;
};

}  // namespace babelci::mcp
