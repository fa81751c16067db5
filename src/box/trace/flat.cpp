// One object for each span, as Python's `span.to_json()` writes it and many tools imitate it.

#include <algorithm>

#include "box/trace/fields.hpp"
#include "box/trace/records.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

using json::Value;

const Value& flat_trace_id(const Value& record) {
  return first_of(record, {"context.trace_id", "trace_id", "traceId", "context.traceId",
                           "_spanContext.traceId"});
}

const Value& flat_span_id(const Value& record) {
  return first_of(
      record, {"context.span_id", "span_id", "spanId", "context.spanId", "_spanContext.spanId"});
}

/// JavaScript's console exporter calls it `id`, as do many things that are no span.
const Value& own_id(const Value& record) {
  const bool has_plain_id = flat_span_id(record).is_null() && !record["attributes"].is_null();
  return has_plain_id ? record["id"] : flat_span_id(record);
}

bool is_flat_span(const Value& record) { return !own_id(record).is_null(); }

/// Where there is no status, an `error` is a flag, a message, or an object that has one.
void read_flat_error(const Value& error, Span& span) {
  const Value& said = error.object() != nullptr ? error["message"] : error;
  if (!said.text().empty()) span.message = said.text();
  span.error = error == Value(true) || !said.text().empty();
}

/// Protobuf's JSON leaves out a code of zero, so a status may hold nothing but its message.
bool lacks_code(const Value& status, const Value& message) {
  const auto is_no_code = [&](const json::Member& member) {
    return member.value.is_null() || &member.value == &message;
  };
  if (const json::Object* const members = status.object())
    return std::all_of(members->begin(), members->end(), is_no_code);
  return status.is_null() || status == Value("");
}

Status read_flat_status(const Value& record, Span& span) {
  const Value& code = first_of(record, {"status.status_code", "status.code", "status.statusCode",
                                        "status_code", "statusCode", "status"});
  const Value& said =
      first_of(record, {"status.description", "status.message", "status_message", "statusMessage"});
  if (!said.text().empty()) span.message = said.text();
  if (lacks_code(code, said)) {
    read_flat_error(record["error"], span);
    return {};
  }
  const std::optional<bool> is_error = is_error_code(as_text(code));
  if (!is_error) {
    return Error{text::format("the status {} is not known", text::excerpt(json::compact(code), 40)),
                 "Write it as OK, UNSET or ERROR."};
  }
  span.error = *is_error;
  return {};
}

void read_flat_events(const Value& record, SpanBuilder& builder) {
  for (const Value& event : first_of(record, {"events", "span_events"}).items()) {
    json::Object attributes = attribute_object(event["attributes"]);
    if (const json::Object* const body = event["body"].object()) {
      for (const json::Member& part : *body) attributes.append("body." + part.key, part.value);
    }
    builder.take_event(first_of(event, {"name", "event_name"}).text(), attributes);
  }
}

Status read_flat_span(const Value& record, Batch& batch) {
  SpanBuilder builder(batch.wanted);
  Span& span = builder.span;
  span.trace = any_trace_id(flat_trace_id(record));
  span.id = any_span_id(own_id(record));
  if (span.trace == TraceId{} || span.id == 0) {
    return Error{"a span has no trace id, or no id of its own",
                 "Give it \"trace_id\" and \"span_id\"."};
  }
  span.parent =
      any_span_id(first_of(record, {"parent_id", "parent_span_id", "parentSpanId", "parentId",
                                    "parent.span_id", "parentSpanContext.spanId"}));
  span.name = first_of(record, {"name", "span_name"}).text();
  span.service = record["service_name"].text();
  const Value& kind = first_of(record, {"kind", "span_kind", "spanKind"});
  span.role = std::max(role_of_kind(kind.text()), role_of_operation(kind.text()));
  span.start = TRY(any_time(first_of(record, {"start_time", "startTime", "start_time_unix_nano",
                                              "startTimeUnixNano", "timestamp"})));
  const Value& end =
      first_of(record, {"end_time", "endTime", "end_time_unix_nano", "endTimeUnixNano"});
  const Result<std::int64_t> after = end_after(span.start, record["duration"]);
  span.end = end.is_null() && after ? *after : TRY(any_time(end));
  TRY(read_flat_status(record, span));
  take_attributes(first_of(record, {"attributes", "span_attributes"}), builder);
  // A table's row has a column for each attribute.
  constexpr std::string_view column = "attributes.";
  for (const auto& [key, value] : *record.object()) {
    if (key.starts_with(column))
      take_attributes(json::Object{{key.substr(column.size()), value}}, builder);
  }
  read_flat_events(record, builder);
  batch.spans.push_back(builder.finish());

  take_attributes(first_of(record, {"resource.attributes", "resource_attributes", "resource"}),
                  builder);
  return share_resource(builder.finish(), {&batch.spans.back(), 1});
}

}  // namespace

constinit const RecordFormat flat_span{is_flat_span, read_flat_span};

}  // namespace babelci::trace
