#include "box/blame/infer.hpp"

#include <algorithm>

#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

constexpr std::size_t deepest = 6;
constexpr std::size_t most_keys = 64;
/// The calls that it takes to claim that a key is always there, or is never null.
constexpr std::size_t calls_for_presence = 10;
/// And that a number is always whole, or is never negative.
constexpr std::size_t calls_for_range = 30;

/// A key such as an address or an id is data, and would be neither stable nor safe to commit.
bool looks_like_field(std::string_view key) {
  const auto digits =
      std::count_if(key.begin(), key.end(), [](char c) { return c >= '0' && c <= '9'; });
  return digits < 4 && key.size() <= 64 &&
         key.find_first_of(std::string_view("@ /\0", 4)) == std::string_view::npos;
}

bool sounds_personal(const std::string& key) {
  constexpr std::string_view words[] = {
      "email",    "phone",   "address",  "password",   "birth",  "firstname", "lastname",
      "fullname", "surname", "passport", "cardnumber", "apikey", "secret"};
  std::string letters = text::ascii_lower(key);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return letters == "ssn" || std::any_of(std::begin(words), std::end(words), [&](auto word) {
           return letters.find(word) != std::string::npos;
         });
}

}  // namespace

Inferred& Inferred::child(const std::string& key) {
  const auto [entry, is_new] = members_.try_emplace(key, children_.size());
  return is_new ? children_.emplace_back() : children_[entry->second];
}

void Inferred::add(const json::Value& value, std::size_t depth, std::size_t call) {
  ++samples_;
  if (std::exchange(last_call_, call) != call) ++calls_;
  if (const json::Number* const number = value.number()) {
    types_.insert(number->is_integer() ? "integer" : "number");
    negative_ |= number->text.starts_with('-');
  } else if (value.array() != nullptr) {
    types_.insert("array");
    if (depth == deepest || value.items().empty()) return;
    items_.resize(1);
    for (const json::Value& item : value.items()) items_[0].add(item, depth + 1, call);
  } else if (value.object() != nullptr) {
    types_.insert("object");
    ++objects_;
    is_message_ |=
        !value["role"].is_null() || !value["lc"].is_null() || !value["additional_kwargs"].is_null();
    for (const auto& [key, member] : *value.object()) {
      keys_are_data_ |= members_.size() > most_keys;
      if (keys_are_data_ || depth == deepest) return;
      if (looks_like_field(key)) child(key).add(member, depth + 1, call);
    }
  } else {
    types_.insert(value.is_null() ? "null" : value.string() != nullptr ? "string" : "boolean");
  }
}

json::Value Inferred::type_claim(bool is_whole_value) const {
  std::set<std::string_view> types = types_;
  if (types.contains("number") || calls_ < calls_for_range) {
    if (types.erase("integer") > 0) types.insert("number");
  }
  // What was only ever null may be anything next time.
  if (types.size() == types.count("null")) return {};
  const bool may_be_null =
      types.erase("null") > 0 || (!is_whole_value && calls_ < calls_for_presence);
  json::Array listed(types.begin(), types.end());
  if (may_be_null) listed.emplace_back("null");
  return listed.size() == 1 ? listed[0] : json::Value(listed);
}

json::Value Inferred::schema(bool is_whole_value) const {
  json::Object schema;
  json::Value type = type_claim(is_whole_value);
  // A conversation's parts change their form with what is said.
  if (type.is_null() || is_message_) return schema;
  schema.append("type", std::move(type));
  const bool has_numbers = types_.contains("integer") || types_.contains("number");
  if (has_numbers && !negative_ && calls_ >= calls_for_range) schema.append("minimum", 0);
  json::Value items = items_.empty() ? json::Object() : items_[0].schema(false);
  if (!items.object()->empty()) schema.append("items", std::move(items));
  if (keys_are_data_) return schema;

  json::Array required;
  json::Object properties;
  for (const auto& [key, index] : members_) {
    const Inferred& member = children_[index];
    if (member.samples_ == objects_ && member.calls_ >= calls_for_presence)
      required.emplace_back(key);
    json::Value inner = member.schema(false);
    if (!inner.object()->empty()) properties.append(key, std::move(inner));
  }
  if (!required.empty()) schema.append("required", std::move(required));
  if (!properties.empty()) schema.append("properties", std::move(properties));
  return schema;
}

void Inferred::find_personal(std::vector<std::string>& keys,
                             std::vector<std::string>& pointers) const {
  for (const auto& [key, index] : members_) {
    keys.push_back(key);
    if (sounds_personal(key)) {
      pointers.push_back(make_pointer(keys));
    } else {
      children_[index].find_personal(keys, pointers);
    }
    keys.pop_back();
  }
  if (items_.empty()) return;
  keys.emplace_back("*");
  items_[0].find_personal(keys, pointers);
  keys.pop_back();
}

}  // namespace babelci::box
