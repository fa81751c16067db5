#include "box/blame/values.hpp"

#include "box/contract/pointer.hpp"
#include "core/json/mend.hpp"
#include "core/json/path.hpp"

namespace babelci::box {
namespace {

using json::Value;
using trace::Form;

Value in_form(const std::string& text, Form form) {
  if (form == Form::text) return text;
  Value value = recorded_value(text);
  const bool is_structured = value.object() != nullptr || value.array() != nullptr;
  return form == Form::answer && !is_structured ? Value(text) : std::move(value);
}

}  // namespace

Value recorded_value(const std::string& text) {
  Result<Value> parsed = json::parse_mended(text);
  return parsed ? *std::move(parsed) : Value(text);
}

std::optional<Value> value_of(const trace::Recorded& recorded, const ValueSource& source,
                              const trace::Span& span) {
  if (recorded.form == Form::own && recorded.text) return recorded_value(*recorded.text);
  std::optional<Value> value;
  if (source.attribute.empty()) {
    if (recorded.text) value = in_form(*recorded.text, recorded.form);
  } else if (const std::string* const text = span.attribute(source.attribute)) {
    value = recorded_value(*text);
  }
  if (!value) return value;
  for (const std::string& key : source.keys) {
    const Value whole = json::unquoted(std::move(*value));
    const Value* const part = json::find_pointer(whole, make_pointer({key}));
    if (part == nullptr) return std::nullopt;
    value = *part;
  }
  return source.opens_json ? json::unquoted(std::move(*value)) : std::move(*value);
}

bool is_resumption(const Value& value) {
  if (value["lg_name"].text() == "Command") return true;
  // Python's instrumentation writes it as text, or as its fields.
  const bool has_its_fields = value.object() != nullptr &&
                              value.object()->find("goto") != nullptr && !value["resume"].is_null();
  return has_its_fields || value.text().starts_with("Command(resume=") ||
         value["input"].text().starts_with("Command(resume=");
}

}  // namespace babelci::box
