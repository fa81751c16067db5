#include "box/blame/personal.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "box/contract/decimal.hpp"
#include "core/text/format.hpp"
#include "core/text/utf8.hpp"

namespace babelci::box {
namespace {

using json::Value;

constexpr std::string_view opening = "‹";
constexpr std::string_view closing = "›";
/// Anything shorter turns up by chance too often to be hidden outside its own field.
constexpr std::size_t shortest_secret = 4;

std::optional<Value> stand_in_for(std::string_view text) {
  if (!text.starts_with(opening) || !text.ends_with(closing)) return std::nullopt;
  const std::string_view shape =
      text.substr(opening.size(), text.size() - opening.size() - closing.size());
  if (shape == "null") return Value();
  if (shape == "boolean") return Value(false);
  if (shape == "integer") return Value(0);
  if (shape == "number") return Value(0.5);
  const std::size_t space = shape.find(' ');
  const char* const last = shape.data() + shape.size();
  std::size_t size = 0;
  if (space == std::string_view::npos || !(shape.back() >= '0' && shape.back() <= '9') ||
      std::from_chars(shape.data() + space + 1, last, size).ptr != last) {
    return std::nullopt;
  }
  const std::string_view type = shape.substr(0, space);
  if (type == "array") return Value(json::Array());
  if (type == "object") return Value(json::Object());
  if (type != "string") return std::nullopt;
  return Value(std::string(std::min(size, StandIns::longest_text), 'x'));
}

bool is_shape(const Value& value) { return stand_in_for(value.text()).has_value(); }

bool replace_shapes_within(Value& value, StandIns& found) {
  if (std::optional<Value> stand_in = stand_in_for(value.text())) {
    value = std::move(*stand_in);
    found.values.insert(&value);
    return true;
  }
  bool holds_one = false;
  if (json::Array* const items = value.array()) {
    for (Value& item : *items) holds_one |= replace_shapes_within(item, found);
  } else if (const json::Object* const members = value.object()) {
    // Object gives no mutable iteration, and this one is not const.
    for (const json::Member& member : *members) {
      holds_one |= replace_shapes_within(const_cast<Value&>(member.value), found);
    }
  }
  if (holds_one) found.containers.insert(&value);
  return holds_one;
}

}  // namespace

std::string shape_of(const Value& value) {
  if (value.string() != nullptr) return text::format("‹string {}›", utf8::length(value.text()));
  if (value.array() != nullptr) return text::format("‹array {}›", value.items().size());
  if (value.object() != nullptr) return text::format("‹object {}›", value.object()->size());
  if (value.number() == nullptr) return value.is_null() ? "‹null›" : "‹boolean›";
  return Decimal(value.number()->text).is_whole() ? "‹integer›" : "‹number›";
}

StandIns replace_shapes(Value& value) {
  StandIns found;
  replace_shapes_within(value, found);
  return found;
}

void Secrets::learn(const Value& value, const std::vector<std::vector<std::string>>& fields) {
  for (const std::vector<std::string>& keys : fields) mark(value, keys, 0);
}

void Secrets::mark(const Value& value, const std::vector<std::string>& keys, std::size_t depth) {
  // Text where an object should be may be that object, cut short or encoded twice.
  const bool may_hide_it =
      value.string() != nullptr &&
      (depth == 0 || value.text().find_first_of("{[") != std::string_view::npos);
  if (depth == keys.size() || may_hide_it) {
    if (!is_shape(value) && marked_.insert(&value).second) remember(value);
    return;
  }
  const std::string& key = keys[depth];
  for (const Value& item : value.items()) {
    if (key == "*" || key == std::to_string(&item - value.items().data())) {
      mark(item, keys, depth + 1);
    } else if (key.find_first_not_of("0123456789") != std::string::npos) {
      mark(item, keys, depth);  // A list where one object was expected.
    }
  }
  if (value.object() == nullptr) return;
  for (const json::Member& member : *value.object()) {
    if (key == "*" || key == member.key) mark(member.value, keys, depth + 1);
  }
}

void Secrets::remember(const Value& value) {
  const std::string_view text = value.number() != nullptr ? value.number()->text : value.text();
  if (text.size() >= shortest_secret) {
    texts_.insert(text);
    openings_.insert(text.substr(0, shortest_secret));
  }
  for (const Value& item : value.items()) remember(item);
  if (value.object() == nullptr) return;
  for (const json::Member& member : *value.object()) remember(member.value);
}

Value Secrets::mask(const Value& value) const {
  if (marked_.contains(&value)) return shape_of(value);
  if (value.string() != nullptr) return is_shape(value) ? value : Value(scrub(value.text()));
  if (value.number() != nullptr && texts_.contains(value.number()->text)) return shape_of(value);
  if (value.array() != nullptr) {
    json::Array items;
    for (const Value& item : value.items()) items.push_back(mask(item));
    return items;
  }
  if (value.object() == nullptr) return value;
  json::Object members;
  std::unordered_set<std::string> keys;
  for (const auto& [key, member] : *value.object()) {
    std::string shown = scrub(key);
    if (!keys.insert(shown).second) shown += text::format(" #{}", members.size() + 1);
    members.append(std::move(shown), mask(member));
  }
  return members;
}

std::size_t Secrets::secret_at_start(std::string_view text) const {
  if (!openings_.contains(text.substr(0, shortest_secret))) return 0;
  // A secret that starts the text sorts before it, and also starts whatever sorts between them.
  for (auto after = texts_.upper_bound(text); after != texts_.begin();
       after = texts_.upper_bound(text)) {
    const std::string_view before = *std::prev(after);
    if (text.starts_with(before)) return before.size();
    text = {text.begin(),
            std::mismatch(text.begin(), text.end(), before.begin(), before.end()).first};
  }
  return 0;
}

std::string Secrets::scrub(std::string_view text) const {
  if (texts_.empty()) return std::string(text);
  std::string clean;
  while (!text.empty()) {
    const std::size_t length = secret_at_start(text);
    if (length == 0) {
      clean += text[0];
    } else {
      clean += shape_of(text.substr(0, length));
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return clean;
}

const Value& Secrets::visible_part(const Value& root, std::vector<std::string>& keys) const {
  const Value* part = &root;
  std::size_t depth = 0;
  for (; depth < keys.size() && !marked_.contains(part); ++depth) {
    std::string& key = keys[depth];
    part = part->array() != nullptr ? &part->items()[std::stoul(key)] : &(*part)[key];
    key = scrub(key);
  }
  keys.resize(depth);
  return *part;
}

}  // namespace babelci::box
