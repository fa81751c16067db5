#include "core/json/events.hpp"

#include "core/base/try.hpp"

namespace babelci::json {

Value& Builder::add(Value value) {
  if (open_.empty()) return root_ = std::move(value);
  if (Array* const items = open_.back()->array()) return items->emplace_back(std::move(value));
  return open_.back()->object()->append(std::exchange(key_, {}), std::move(value));
}

Result<Value> parse(std::string_view text) {
  Builder builder;
  TRY(scan(text, builder));
  return builder.take();
}

void replay(const Value& value, Handler& handler) {
  if (const std::string* const text = value.string()) {
    handler.string(*text);
  } else if (const Number* const number = value.number()) {
    handler.number(number->text);
  } else if (const bool* const flag = value.boolean()) {
    handler.boolean(*flag);
  } else if (const Array* const items = value.array()) {
    handler.start_array();
    for (const Value& item : *items) replay(item, handler);
    handler.end_array();
  } else if (const Object* const members = value.object()) {
    handler.start_object();
    for (const Member& member : *members) {
      handler.key(member.key);
      replay(member.value, handler);
    }
    handler.end_object();
  } else {
    handler.null();
  }
}

}  // namespace babelci::json
