#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "box/trace/span.hpp"

/// What each tracing convention calls the things that boxes use. A new convention is new rows.
namespace babelci::trace {

enum class Use : std::uint8_t {
  in,
  out,
  in_media_type,
  out_media_type,
  in_verdict,
  out_verdict,
  subject,
  service,
  operation,  ///< Its value names a role.
  database,
  tool_name,
  agent_name,
  entity_name,  ///< A tool's or an agent's, whichever the span is.
  tool_definitions,
  error_type,
  error_message,
  stack
};

struct Convention {
  /// One that ends in a dot stands for a list spread over `KEY0.role`, `KEY1.role` and so on.
  std::string_view key;
  Use use;
  Form form = Form::json_or_text;
  Role implies = Role::unknown;

  bool is_spread() const { return key.ends_with('.'); }
};

/// Null for an attribute that boxes have no use for. Of two rows, the one that comes first in
/// memory is preferred.
const Convention* convention_of(std::string_view key);

/// The row for an attribute of a span's event.
const Convention* convention_of(std::string_view event, std::string_view key);

std::vector<std::string> keys_of_use(std::initializer_list<Use> uses);

/// The speaker, for an event that is one message of a model's input or output.
struct MessageEvent {
  std::string_view name;
  std::string_view role;
  Use use;
};
const MessageEvent* message_event(std::string_view name);
/// The row under which those messages are ranked.
const Convention& messages_in_events(Use use);

Role role_of_operation(std::string_view operation);
/// Takes OTLP's numbers and names, and `SpanKind.CLIENT` or `client`.
Role role_of_kind(std::string_view kind);

/// Whether an error is one that a framework throws to pause for approval, or to hand over control.
bool is_pause(const Span& span);
/// Whether it is such a handover. The run goes on after one, so the calls around it still finish.
bool is_handover(const Span& span);

}  // namespace babelci::trace
