#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/json/view.hpp"

/// What every host's transcript is read into. Events come in the order in which they happened, and
/// their views last only for the call. A `line` counts from 1; in a database it counts messages.
namespace babelci::transcript {

/// Where and for whom a session ran. It comes at most once, as soon as that is known.
struct Opening {
  std::string_view folder;
  bool is_subagent = false;
};

enum class Speaker : std::uint8_t {
  user,      ///< The user's own words.
  endorsed,  ///< What the user chose or accepted but did not write: a plan, an option, a paste.
  injected,  ///< What the host, a hook or another agent wrote in the user's place.
  context,   ///< What else the agent was shown, such as an attached file.
  agent,
};

struct Message {
  Speaker speaker;
  std::size_t line;
  std::string_view text;
  std::string_view id{};  ///< The name by which a compaction may keep it.
};

enum class ToolKind : std::uint8_t {
  shell,
  edit,
  poll,      ///< Fetches more output of a command that is still running.
  delegate,  ///< Starts a subagent, or waits for one.
  question,  ///< Asks the user.
  other,
};

struct Call {
  std::size_t line;
  std::string_view id;  ///< It need not be unique: published transcripts may redact it.
  std::string_view tool;
  json::View input;
  ToolKind kind = ToolKind::other;
  std::string_view command{};             ///< Of a shell.
  std::vector<std::string_view> files{};  ///< Of an edit.
  std::string_view folder{};              ///< Where it ran, if the record says.
  bool by_subagent = false;
};

enum class Ending : std::uint8_t {
  succeeded,
  failed,
  running,  ///< The output so far. A poll may fetch the rest.
  refused,  ///< It never ran.
};

/// The result of the oldest call with that id that has had none.
struct CallResult {
  std::size_t line;
  std::string_view id;
  std::string_view output;
  Ending ending = Ending::succeeded;
  std::optional<std::int64_t> exit_code{};
};

struct Compaction {
  /// A message that the host wrote again beside the summary.
  struct Copy {
    std::string_view text;
    std::string_view id{};
  };

  std::size_t line;
  std::optional<std::string_view> summary;  ///< Empty when it is encrypted or missing.
  /// Whether the host kept a message where it was. Without this, it kept none.
  std::function<bool(std::string_view id)> keeps{};
  std::vector<Copy> copies{};
  /// The record just before it was never written, as when a prompt sets the compaction off.
  bool lacks_last_record = false;
};

/// Part of the history cannot be read.
struct Gap {
  enum class Cause : std::uint8_t { starts_midway, damaged_line };

  std::size_t line;
  Cause cause;
};

/// The user went back in the conversation, no further than the last compaction.
struct Rewind {
  std::size_t to_line;  ///< Of the first prompt that was taken back.
};

class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_opening(const Opening& /*opening*/) {}
  virtual void on_message(const Message& /*message*/) {}
  virtual void on_call(const Call& /*call*/) {}
  virtual void on_result(const CallResult& /*result*/) {}
  virtual void on_compaction(const Compaction& /*compaction*/) {}
  virtual void on_gap(const Gap& /*gap*/) {}
  virtual void on_rewind(const Rewind& /*rewind*/) {}
  /// Reading ends early once this is true.
  virtual bool has_enough() const { return false; }
};

}  // namespace babelci::transcript
