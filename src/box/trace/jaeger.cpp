// What Jaeger's query API gives, and its "Download JSON".

#include <unordered_map>

#include "box/trace/fields.hpp"
#include "box/trace/records.hpp"
#include "core/base/try.hpp"

namespace babelci::trace {
namespace {

using json::Value;

Span jaeger_process(const Value& process, const Wanted& wanted) {
  SpanBuilder builder(wanted);
  builder.take("service.name", process["serviceName"]);
  take_attributes(process["tags"], builder);
  return builder.finish();
}

/// A span that only follows from another has no other parent.
SpanId jaeger_parent(const Value& record, TraceId trace) {
  SpanId parent = any_span_id(record["parentSpanID"]);
  for (const Value& reference : record["references"].items()) {
    if (any_trace_id(reference["traceID"]) != trace) continue;
    if (reference["refType"].text() == "CHILD_OF") return any_span_id(reference["spanID"]);
    if (parent == 0) parent = any_span_id(reference["spanID"]);
  }
  return parent;
}

/// Jaeger has tags for what OTLP has fields for.
void read_jaeger_tags(const Value& tags, Span& span) {
  for (const Value& tag : tags.items()) {
    const std::string_view key = tag["key"].text();
    const Value& value = tag["value"];
    if (key == "error") span.error |= as_text(value) == "true";
    if (key == "otel.status_code") span.error |= value.text() == "ERROR";
    if (key == "otel.status_description") span.message = value.text();
    if (key == "span.kind") span.role = role_of_kind(value.text());
  }
}

void read_jaeger_log(const Value& log, SpanBuilder& builder) {
  const Value fields = attribute_object(log["fields"]);
  builder.take_event(fields["event"].text(), *fields.object());
  if (fields["event"].text() != "error") return;
  builder.take("exception.message", first_of(fields, {"message", "error.object"}));
  builder.take("exception.type", fields["error.kind"]);
  builder.take("exception.stacktrace", fields["stack"]);
}

bool is_jaeger_span(const Value& record) { return !record["spanID"].is_null(); }

Status read_jaeger_span(const Value& record, Batch& batch) {
  SpanBuilder builder(batch.wanted);
  Span& span = builder.span;
  span.trace = any_trace_id(record["traceID"]);
  span.id = any_span_id(record["spanID"]);
  if (span.trace == TraceId{} || span.id == 0) {
    return Error{"a span has no \"traceID\" or no \"spanID\"",
                 "Download the trace from Jaeger again."};
  }
  span.parent = jaeger_parent(record, span.trace);
  span.name = record["operationName"].text();
  span.start = TRY(end_after(0, record["startTime"]));
  span.end = TRY(end_after(span.start, record["duration"]));
  read_jaeger_tags(record["tags"], span);
  take_attributes(record["tags"], builder);
  for (const Value& log : record["logs"].items()) read_jaeger_log(log, builder);
  Span& added = batch.spans.emplace_back(builder.finish());
  if (!record["process"].is_null())
    return share_resource(jaeger_process(record["process"], batch.wanted), {&added, 1});
  // Until the trace's list of processes has been read, the id stands for the service.
  added.service = record["processID"].text();
  return {};
}

bool is_jaeger_trace(const Value& record) { return record["processes"].object() != nullptr; }

Status read_jaeger_trace(const Value& record, Batch& batch) {
  std::unordered_map<std::string_view, Span> processes;
  for (const auto& [id, process] : *record["processes"].object()) {
    processes.emplace(id, jaeger_process(process, batch.wanted));
  }
  for (Span& span : std::span(batch.spans).subspan(batch.first_inside)) {
    const auto process = processes.find(span.service);
    if (process == processes.end()) continue;
    span.service.clear();
    TRY(share_resource(process->second, {&span, 1}));
  }
  return {};
}

}  // namespace

constinit const RecordFormat jaeger_span{is_jaeger_span, read_jaeger_span};
constinit const RecordFormat jaeger_trace{is_jaeger_trace, read_jaeger_trace};

}  // namespace babelci::trace
