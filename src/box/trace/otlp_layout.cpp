#include "box/trace/otlp_layout.hpp"

namespace babelci::trace {
namespace {

struct Member {
  Slot object;
  std::string_view key;
  Slot slot;
};

/// The commonest come first, and today's spelling before older ones.
constexpr Member members[] = {
    {Slot::attribute, "key", Slot::attribute_key},
    {Slot::attribute, "value", Slot::any_value},
    {Slot::span, "traceId", Slot::trace_id},
    {Slot::span, "spanId", Slot::span_id},
    {Slot::span, "parentSpanId", Slot::parent_id},
    {Slot::span, "name", Slot::name},
    {Slot::span, "kind", Slot::kind},
    {Slot::span, "startTimeUnixNano", Slot::start},
    {Slot::span, "endTimeUnixNano", Slot::end},
    {Slot::span, "attributes", Slot::attributes},
    {Slot::span, "status", Slot::status},
    {Slot::span, "events", Slot::events},
    {Slot::status, "code", Slot::code},
    {Slot::status, "message", Slot::message},
    {Slot::event, "name", Slot::event_name},
    {Slot::event, "attributes", Slot::attributes},
    {Slot::resource, "attributes", Slot::attributes},
    {Slot::scope_group, "spans", Slot::spans},
    {Slot::resource_group, "resource", Slot::resource},
    {Slot::resource_group, "scopeSpans", Slot::scope_groups},
    {Slot::document, "resourceSpans", Slot::resource_groups},
    // Tempo, and OTLP before 0.15.
    {Slot::document, "batches", Slot::resource_groups},
    {Slot::resource_group, "instrumentationLibrarySpans", Slot::scope_groups},
    // The wrappers of Tempo's and Jaeger's query APIs.
    {Slot::document, "trace", Slot::document},
    {Slot::document, "result", Slot::document},
    // A collector can write every signal to one file.
    {Slot::document, "resourceLogs", Slot::other_signal},
    {Slot::document, "resourceMetrics", Slot::other_signal},
    // Protobuf's own field names.
    {Slot::document, "resource_spans", Slot::resource_groups},
    {Slot::resource_group, "scope_spans", Slot::scope_groups},
    {Slot::resource_group, "instrumentation_library_spans", Slot::scope_groups},
    {Slot::span, "trace_id", Slot::trace_id},
    {Slot::span, "span_id", Slot::span_id},
    {Slot::span, "parent_span_id", Slot::parent_id},
    {Slot::span, "start_time_unix_nano", Slot::start},
    {Slot::span, "end_time_unix_nano", Slot::end},
};

}  // namespace

Syntax syntax_of(Slot slot) {
  if (slot < Slot::documents) return Syntax::anything;
  if (slot >= Slot::trace_id) return Syntax::scalar;
  const int place = static_cast<int>(slot) - static_cast<int>(Slot::documents);
  return slot < Slot::resource && place % 2 == 0 ? Syntax::list : Syntax::object;
}

Slot item_of(Slot list) { return static_cast<Slot>(static_cast<int>(list) + 1); }

Slot member_of(Slot object, std::string_view key) {
  for (const Member& member : members) {
    if (member.object == object && member.key == key) return member.slot;
  }
  return Slot::ignored;
}

std::string_view key_of(Slot slot) {
  for (const Member& member : members) {
    if (member.slot == slot) return member.key;
  }
  return {};
}

}  // namespace babelci::trace
