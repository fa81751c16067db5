// Langfuse's download of a trace, its API's answers, and its exports of observations.

#include <algorithm>
#include <map>

#include "box/trace/fields.hpp"
#include "box/trace/records.hpp"
#include "core/base/try.hpp"
#include "core/json/mend.hpp"

namespace babelci::trace {
namespace {

using json::Value;

/// An export may hold the metadata as JSON inside a string.
Value langfuse_metadata(const Value& record) {
  if (record["metadata"].string() == nullptr) return record["metadata"];
  Result<Value> parsed = json::parse_mended(record["metadata"].text());
  return parsed ? *std::move(parsed) : Value();
}

/// What an observation and a trace have in common.
Result<Span> langfuse_span(const Value& record, const Wanted& wanted) {
  SpanBuilder builder(wanted);
  const Value metadata = langfuse_metadata(record);
  builder.span.id = any_span_id(record["id"]);
  builder.span.name = record["name"].text();
  builder.span.start = TRY(any_time(first_of(record, {"startTime", "start_time", "timestamp"})));
  builder.span.end = TRY(any_time(first_of(record, {"endTime", "end_time"})));
  take_attributes(metadata["attributes"], builder);
  // Langfuse calls whatever uses a model a generation, so the span's own word comes first.
  if (builder.span.role == Role::unknown) builder.take("langfuse.observation.type", record["type"]);
  builder.take("input.value", record["input"]);
  builder.take("output.value", record["output"]);
  builder.take("user.id", first_of(record, {"userId", "user_id"}));
  Span span = builder.finish();
  take_attributes(metadata["resourceAttributes"], builder);
  TRY(share_resource(builder.finish(), {&span, 1}));
  return span;
}

bool is_langfuse_observation(const Value& record) {
  const std::string_view type = record["type"].text();
  const bool is_typed = !type.empty() && std::all_of(type.begin(), type.end(),
                                                     [](char c) { return c >= 'A' && c <= 'Z'; });
  const bool has_parent_key = record.object()->find("parentObservationId") != nullptr ||
                              record.object()->find("parent_observation_id") != nullptr;
  return !record["id"].is_null() &&
         (has_parent_key || (is_typed && !first_of(record, {"traceId", "trace_id"}).is_null() &&
                             record["attributes"].is_null()));
}

Status read_langfuse_observation(const Value& record, Batch& batch) {
  Span span = TRY(langfuse_span(record, batch.wanted));
  span.trace = any_trace_id(first_of(record, {"traceId", "trace_id"}));
  span.parent = any_span_id(first_of(record, {"parentObservationId", "parent_observation_id"}));
  span.error = record["level"].text() == "ERROR";
  span.message = first_of(record, {"statusMessage", "status_message"}).text();
  if (span.id == 0) return Error{"an observation has no \"id\"", "Export the trace again."};
  batch.spans.push_back(std::move(span));
  return {};
}

bool is_langfuse_trace(const Value& record) {
  const bool is_exported = !first_of(record, {"projectId", "project_id", "htmlPath"}).is_null() &&
                           !record["timestamp"].is_null();
  return !record["id"].is_null() && (record["observations"].array() != nullptr || is_exported);
}

Status read_langfuse_trace(const Value& record, Batch& batch) {
  Span whole = TRY(langfuse_span(record, batch.wanted));
  whole.trace = any_trace_id(record["id"]);
  // An observation may have the trace's id for its own.
  whole.id = any_span_id("trace " + hex(whole.trace));
  if (whole.name.empty()) whole.name = "trace";
  for (Span& span : std::span(batch.spans).subspan(batch.first_inside)) {
    if (span.trace == TraceId{}) span.trace = whole.trace;
  }
  batch.whole_traces.push_back(std::move(whole));
  return {};
}

/// A download lists each observation twice, and may leave the values out of one list.
void drop_second_copies(std::vector<Span>& spans, std::size_t first) {
  const auto rank = [](const Span& span) {
    return std::tuple(span.trace, span.id, !span.in.text, !span.out.text);
  };
  const auto start = spans.begin() + static_cast<std::ptrdiff_t>(first);
  std::stable_sort(start, spans.end(),
                   [&](const Span& a, const Span& b) { return rank(a) < rank(b); });
  const auto is_copy = [](const Span& a, const Span& b) {
    return a.trace == b.trace && a.id == b.id;
  };
  spans.erase(std::unique(start, spans.end(), is_copy), spans.end());
}

/// The trace becomes the root, unless one observation is that already and has as much to show.
Status join_observations(Span& whole, std::span<Span> observations, std::vector<Span>& new_roots) {
  std::vector<Span*> roots;
  for (Span& span : observations) {
    if (span.parent == 0) roots.push_back(&span);
    whole.end = std::max(whole.end, span.end);
  }
  TRY(share_resource(whole, observations));
  if (roots.size() == 1 && (roots[0]->in.text || !whole.in.text)) return {};
  for (Span* const root : roots) root->parent = whole.id;
  whole.error = roots.size() == 1 && roots[0]->error;
  new_roots.push_back(std::move(whole));
  return {};
}

}  // namespace

Status join_langfuse_traces(Batch& batch) {
  if (!batch.whole_traces.empty()) drop_second_copies(batch.spans, batch.first_of_document);
  const std::span<Span> all = std::span(batch.spans).subspan(batch.first_of_document);
  if (std::any_of(all.begin(), all.end(),
                  [](const Span& span) { return span.trace == TraceId{}; })) {
    return Error{"an observation has no \"traceId\"",
                 "Export the trace again, with all its fields."};
  }
  std::map<TraceId, Span*> traces;
  for (Span& whole : batch.whole_traces) {
    if (whole.trace != TraceId{}) traces.emplace(whole.trace, &whole);
  }
  std::vector<Span> new_roots;
  for (const auto& entry : traces) {
    const auto first = std::partition_point(
        all.begin(), all.end(), [&](const Span& span) { return span.trace < entry.first; });
    const auto last = std::partition_point(
        first, all.end(), [&](const Span& span) { return span.trace == entry.first; });
    TRY(join_observations(*entry.second, {first, last}, new_roots));
  }
  std::move(new_roots.begin(), new_roots.end(), std::back_inserter(batch.spans));
  return {};
}

constinit const RecordFormat langfuse_observation{is_langfuse_observation,
                                                  read_langfuse_observation};
constinit const RecordFormat langfuse_trace{is_langfuse_trace, read_langfuse_trace};

}  // namespace babelci::trace
