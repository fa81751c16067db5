#pragma once

#include <deque>
#include <string>

#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// The prompts that were typed into Claude Code while it worked. One that is dequeued gets a record
/// of its own. One that is removed was given to the agent in the middle of its turn, and may get
/// none. Some leave the queue with no record of that, so their places in it cannot be relied on.
class ClaudeQueue {
 public:
  explicit ClaudeQueue(Listener& listener) : listener_(listener) {}

  void read_operation(std::string_view operation, std::string_view text, std::size_t line);
  /// Newer versions record both the removal and an attachment, in either order.
  void read_attachment(std::string_view text, std::size_t line, std::string_view id);
  /// Forgets those that a prompt's own record has.
  void see_recorded(std::string_view prompt);
  /// Passes on what is still queued as something that a summary may quote.
  void show_waiting() const;

 private:
  struct Queued {
    std::size_t line;
    std::string text;
  };

  Listener& listener_;
  std::deque<Queued> waiting_;
  std::deque<std::string> removed_;
};

}  // namespace babelci::transcript
