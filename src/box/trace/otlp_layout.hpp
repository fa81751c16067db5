#pragma once

#include <cstdint>
#include <string_view>

/// Where things are in an OTLP/JSON document, in every dialect that is read.
namespace babelci::trace {

enum class Slot : std::uint8_t {
  ignored,
  other_signal,
  any_value,
  // Lists. Each is followed by the slot of its items.
  documents,
  document,
  resource_groups,
  resource_group,
  scope_groups,
  scope_group,
  spans,
  span,
  events,
  event,
  attributes,
  attribute,
  // Other objects.
  resource,
  status,
  // Scalars.
  trace_id,
  span_id,
  parent_id,
  name,
  kind,
  start,
  end,
  code,
  message,
  event_name,
  attribute_key,
};

enum class Syntax { anything, list, object, scalar };

Syntax syntax_of(Slot slot);
Slot item_of(Slot list);
Slot member_of(Slot object, std::string_view key);
/// The slot's key in today's OTLP, for messages.
std::string_view key_of(Slot slot);

}  // namespace babelci::trace
