#include "box/trace/attributes.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

enum class Use {
  in,
  out,
  in_verdict,
  out_verdict,
  subject,
  service,
  exception,
  operation,
  database
};

struct Known {
  std::string_view key;
  Use use;
};

/// Within one use, the preferred key comes first.
constexpr Known known[] = {{"babel.in", Use::in},
                           {"babel.out", Use::out},
                           {"gen_ai.tool.call.arguments", Use::in},
                           {"gen_ai.tool.call.result", Use::out},
                           {"input.value", Use::in},
                           {"output.value", Use::out},
                           {"babel.in.verdict", Use::in_verdict},
                           {"babel.out.verdict", Use::out_verdict},
                           {"enduser.id", Use::subject},
                           {"service.name", Use::service},
                           {"exception.message", Use::exception},
                           {"gen_ai.operation.name", Use::operation},
                           {"openinference.span.kind", Use::operation},
                           {"db.system", Use::database},
                           {"db.system.name", Use::database}};

const Known* find(std::string_view key) {
  return std::find_if(std::begin(known), std::end(known),
                      [&](const Known& entry) { return entry.key == key; });
}

/// 64-bit integers travel as strings. So do NaN and the infinities, which stay strings.
json::Value plain_number(const json::Value& written) {
  if (written.string() == nullptr) return written;
  Result<json::Value> parsed = json::parse(written.text());
  return parsed && parsed->number() != nullptr ? *std::move(parsed) : json::Value(written);
}

json::Value plain_object(const json::Array& pairs) {
  json::Object members;
  std::unordered_set<std::string_view> seen;
  for (const json::Value& pair : pairs) {
    const std::string_view key = pair["key"].text();
    if (seen.insert(key).second) members.append(std::string(key), plain_value(pair["value"]));
  }
  return members;
}

std::string as_text(const json::Value& any_value) {
  if (const std::string* const text = any_value["stringValue"].string()) return *text;
  const json::Value value = plain_value(any_value);
  return value.string() != nullptr ? *value.string() : json::compact(value);
}

Role role_of(const std::string& operation, Role otherwise) {
  if (operation == "execute_tool" || operation == "tool") return Role::tool;
  return operation == "invoke_agent" || operation == "agent" ? Role::agent : otherwise;
}

}  // namespace

bool is_wanted(std::string_view key) { return find(key) != std::end(known); }

void AttributeSink::take(std::string_view key, const json::Value& any_value, Span& span) {
  const Known* const entry = find(key);
  if (entry == std::end(known)) return;
  const auto record = [&](Recorded& edge, int& best) {
    const auto rank = static_cast<int>(entry - std::begin(known));
    if (rank > best) return;
    best = rank;
    edge.text = as_text(any_value);
  };
  switch (entry->use) {
    case Use::in: record(span.in, in_rank_); break;
    case Use::out: record(span.out, out_rank_); break;
    case Use::in_verdict: span.in.verdict = as_text(any_value); break;
    case Use::out_verdict: span.out.verdict = as_text(any_value); break;
    case Use::subject: span.subject = as_text(any_value); break;
    case Use::service: span.service = as_text(any_value); break;
    case Use::database: span.role = std::max(span.role, Role::database); break;
    case Use::operation:
      span.role = role_of(text::ascii_lower(as_text(any_value)), span.role);
      break;
    case Use::exception:
      if (span.message.empty()) span.message = as_text(any_value);
      break;
  }
}

json::Value plain_value(const json::Value& any_value) {
  if (any_value.object() == nullptr) return any_value;
  for (const auto& [type, value] : *any_value.object()) {
    if (value.is_null()) continue;
    if (type.starts_with("int") || type.starts_with("double")) return plain_number(value);
    if (type.starts_with("kvlist")) return plain_object(value["values"].items());
    if (type.starts_with("array")) {
      json::Array items;
      for (const json::Value& item : value["values"].items()) items.push_back(plain_value(item));
      return items;
    }
    if (type.starts_with("string") || type.starts_with("bool") || type.starts_with("bytes")) {
      return value;
    }
  }
  return {};
}

}  // namespace babelci::trace
