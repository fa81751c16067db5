#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/os/process.hpp"
#include "core/os/streams.hpp"

namespace babelci::os {

/// Bytes to send, line breaks included.
struct Traffic {
  std::string to_server;
  std::string to_client;
};

/// Says what each line leads to. Lines come without their line feed.
class Mediator {
 public:
  virtual ~Mediator() = default;
  /// An Error stands for a line that was too long to keep.
  virtual Traffic from_client(const Result<std::string_view>& line) = 0;
  virtual Traffic from_server(std::string_view line) = 0;
  /// Called once and last, when the server's process group is gone.
  virtual Traffic server_ended() = 0;
  virtual bool awaits_answers() const = 0;
};

/// Starts a server, and carries lines between it and the client until it has ended. Neither side
/// can block the other. Gives the exit status to pass on.
Result<int> relay(std::vector<std::string> server, ProtocolStreams client, Mediator& mediator);

}  // namespace babelci::os
