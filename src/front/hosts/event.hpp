#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/json.hpp"
#include "core/json/lenient.hpp"

namespace babelci::hooks {

/// What a host writes to a hook's standard input, in any host's spelling. What the host left out
/// reads as empty.
struct Event {
  /// With `damage`, only the top-level strings that came before it.
  json::Value fields;
  std::optional<Error> damage{};
  std::string name{};

  std::string_view session() const;
  std::string_view folder() const;
  std::string_view transcript() const;
  std::string_view prompt() const { return fields["prompt"].text(); }
  /// Why a session starts: "startup", "resume", "clear", "compact" and their like.
  std::string_view source() const { return fields["source"].text(); }
  std::string_view tool() const;
  const json::Value& tool_input() const;
  std::string_view call_id() const { return fields["tool_use_id"].text(); }

  bool is_from_subagent() const;
  /// Whether a stop hook has already sent the agent back to work in this turn.
  bool follows_a_block() const;
  /// Whether the user or an error ended the turn, so that the agent must not be sent back.
  bool was_cut_short() const;
  /// Whether a question might never reach the user, even in a host that can ask.
  bool rules_out_asking() const;
};

/// Never fails. Lone surrogates and bytes that are not UTF-8 read as U+FFFD.
Event read_event(std::string_view bytes);

}  // namespace babelci::hooks
