#include "box/trace/span_builder.hpp"

#include <algorithm>

#include "box/trace/spread.hpp"

namespace babelci::trace {
namespace {

using json::Value;

bool says_nothing(const Convention& row, const Value& value) {
  if (row.form == Form::json_unless_empty) return value.text() == "{}";
  return row.form == Form::answer && value.string() != nullptr && value.text().empty();
}

void fill(std::string& field, const Value& value) {
  if (field.empty()) field = as_text(value);
}

/// A tool's message event is its value, and no conversation.
Value from_events(json::Array messages, Role role) {
  if (role != Role::tool || messages.size() != 1) return messages;
  const Value& message = messages[0];
  return message[message["content"].is_null() ? "message" : "content"];
}

}  // namespace

std::string as_text(const Value& value) {
  return value.string() != nullptr ? *value.string() : json::compact(value);
}

void SpanBuilder::Choice::offer(const Convention& offered, std::string_view key, Value value) {
  if (row != nullptr && &offered > row) return;
  if (&offered != row || !offered.is_spread()) parts.clear();
  row = &offered;
  const std::string_view place = offered.is_spread() ? key.substr(offered.key.size()) : "";
  parts.push_back({std::string(place), std::move(value)});
}

Value SpanBuilder::Choice::take() {
  if (row == nullptr) return {};
  return row->is_spread() ? gather(std::move(parts)) : std::move(parts[0].value);
}

void SpanBuilder::Choice::record(Recorded& recorded) {
  if (row == nullptr) return;
  const Value value = take();
  if (value.text() == redaction && row->form != Form::own) {
    recorded.form = Form::redacted;
    return;
  }
  recorded.text = as_text(value);
  recorded.form = row->form == Form::json_unless_empty ? Form::json_or_text : row->form;
  const bool has_media_type = row->key == "input.value" || row->key == "output.value";
  if (is_plain_text && has_media_type && value.string() != nullptr) recorded.form = Form::text;
}

bool SpanBuilder::is_asked_for(std::string_view key) const {
  const std::vector<std::string>& keys = wanted_->attributes;
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

bool SpanBuilder::wants(std::string_view key) const {
  if (is_asked_for(key)) return true;
  const Convention* const row = convention_of(key);
  return row != nullptr && (row->use != Use::tool_definitions || wanted_->tool_definitions);
}

void SpanBuilder::take(std::string_view key, Value value) {
  if (value.is_null()) return;
  if (is_asked_for(key) && span.attribute(key) == nullptr) {
    span.attributes.push_back({std::string(key), as_text(value)});
  }
  if (const Convention* const row = convention_of(key)) use(*row, key, std::move(value));
}

void SpanBuilder::use(const Convention& row, std::string_view key, Value value) {
  if (says_nothing(row, value)) return;
  span.role = std::max(span.role, row.implies);
  switch (row.use) {
    case Use::in: return in_.offer(row, key, std::move(value));
    case Use::out: return out_.offer(row, key, std::move(value));
    case Use::tool_name: return tool_name_.offer(row, key, std::move(value));
    case Use::agent_name: return agent_name_.offer(row, key, std::move(value));
    case Use::entity_name: return entity_name_.offer(row, key, std::move(value));
    case Use::tool_definitions:
      if (wanted_->tool_definitions) tools_.offer(row, key, std::move(value));
      break;
    case Use::in_media_type: in_.is_plain_text = value.text().starts_with("text/plain"); break;
    case Use::out_media_type: out_.is_plain_text = value.text().starts_with("text/plain"); break;
    case Use::in_verdict: span.in.verdict = as_text(value); break;
    case Use::out_verdict: span.out.verdict = as_text(value); break;
    case Use::subject: span.add_subject(as_text(value)); break;
    case Use::service: span.service = as_text(value); break;
    case Use::database: span.role = std::max(span.role, Role::database); break;
    case Use::operation: span.role = std::max(span.role, role_of_operation(value.text())); break;
    case Use::error_type: return fill(span.error_type, value);
    case Use::error_message: return fill(span.message, value);
    case Use::stack: return fill(span.stack, value);
  }
}

void SpanBuilder::take_event(std::string_view name, const json::Object& attributes) {
  if (const MessageEvent* const event = message_event(name)) {
    json::Object message = attributes;
    if (message.find("role") == nullptr) message.append("role", event->role);
    json::Array& messages = event->use == Use::in ? input_events_ : output_events_;
    messages.emplace_back(std::move(message));
    return;
  }
  for (const auto& [key, value] : attributes) {
    const Convention* const row = convention_of(name, key);
    const bool describes_span = row != nullptr && (row->use == Use::in || row->use == Use::out ||
                                                   !key.starts_with("gen_ai."));
    if (describes_span && !value.is_null()) use(*row, key, value);
    if (is_asked_for(key) && span.attribute(key) == nullptr)
      span.attributes.push_back({key, as_text(value)});
  }
}

void SpanBuilder::name_callee() {
  if (span.role < Role::model && tool_name_.row != nullptr) span.role = Role::tool;
  if (span.role != Role::tool && span.role != Role::agent) return;
  Choice& own = span.role == Role::tool ? tool_name_ : agent_name_;
  Choice& chosen = own.row != nullptr ? own : entity_name_;
  if (chosen.row == nullptr) return;
  span.callee_key = chosen.row->key;
  span.callee = as_text(chosen.take());
}

Span SpanBuilder::finish() {
  name_callee();
  if (!input_events_.empty()) {
    in_.offer(messages_in_events(Use::in), {}, from_events(std::move(input_events_), span.role));
  }
  if (!output_events_.empty()) {
    out_.offer(messages_in_events(Use::out), {}, from_events(std::move(output_events_), span.role));
  }
  in_.record(span.in);
  out_.record(span.out);
  if (tools_.row != nullptr) span.tool_definitions = as_text(tools_.take());
  Span finished = std::move(span);
  *this = SpanBuilder(*wanted_);
  return finished;
}

Status share_resource(const Span& resource, std::span<Span> spans) {
  // Each span gets a copy, so the cost would be this length times their number.
  constexpr std::size_t longest_shared = 1024;
  std::size_t longest = resource.service.size();
  for (const std::string& subject : resource.subjects) longest = std::max(longest, subject.size());
  for (const Attribute& each : resource.attributes) longest = std::max(longest, each.text.size());
  if (longest > longest_shared) {
    return Error{"a resource's service, user or matched attribute passes the limit of 1,024 bytes",
                 "Shorten it, or set it on the spans that need it."};
  }
  for (Span& span : spans) {
    if (span.service.empty()) span.service = resource.service;
    if (span.subjects.empty()) span.subjects = resource.subjects;
    for (const Attribute& each : resource.attributes) {
      if (span.attribute(each.key) == nullptr) span.attributes.push_back(each);
    }
  }
  return {};
}

}  // namespace babelci::trace
