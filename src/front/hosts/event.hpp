#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/json.hpp"
#include "core/json/lenient.hpp"

namespace babelci::hooks {

/// What a host writes to a hook's standard input.
struct Event {
  /// With `damage`, only the top-level strings that came before it.
  json::Value fields;
  std::optional<Error> damage{};

  std::string_view name() const { return fields["hook_event_name"].text(); }
  std::string_view session() const;
  /// Empty when the host named none.
  std::string_view folder() const;
  /// Whether a stop hook has already sent the agent back to work in this turn.
  bool follows_a_block() const;
  /// Whether a question might never reach the user, even in a host that can ask.
  bool rules_out_asking() const;
};

/// Never fails. Lone surrogates and bytes that are not UTF-8 read as U+FFFD.
Event read_event(std::string_view bytes);

}  // namespace babelci::hooks
