#include "box/blame/infer.hpp"

#include <algorithm>

#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

constexpr std::size_t deepest = 6;
constexpr std::size_t most_keys = 64;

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

void Inferred::add(const json::Value& value, std::size_t depth) {
  ++samples_;
  if (const json::Number* const number = value.number()) {
    types_.insert(number->is_integer() ? "integer" : "number");
    negative_ |= number->text.starts_with('-');
  } else if (value.array() != nullptr) {
    types_.insert("array");
    if (depth == deepest || value.items().empty()) return;
    items_.resize(1);
    for (const json::Value& item : value.items()) items_[0].add(item, depth + 1);
  } else if (value.object() != nullptr) {
    types_.insert("object");
    ++objects_;
    for (const auto& [key, member] : *value.object()) {
      keys_are_data_ |= members_.size() > most_keys;
      if (keys_are_data_ || depth == deepest) return;
      if (looks_like_field(key)) child(key).add(member, depth + 1);
    }
  } else {
    types_.insert(value.is_null() ? "null" : value.string() != nullptr ? "string" : "boolean");
  }
}

json::Value Inferred::schema() const {
  json::Array types;
  for (const std::string_view type : types_) {
    if (type != "integer" || !types_.contains("number")) types.emplace_back(type);
  }
  json::Object schema;
  schema.append("type", types.size() == 1 ? types[0] : json::Value(types));
  if (!negative_ && (types_.contains("integer") || types_.contains("number"))) {
    schema.append("minimum", 0);
  }
  if (!items_.empty()) schema.append("items", items_[0].schema());
  if (keys_are_data_ || members_.empty()) return schema;

  json::Array required;
  json::Object properties;
  for (const auto& [key, index] : members_) {
    if (children_[index].samples_ == objects_) required.emplace_back(key);
    properties.append(key, children_[index].schema());
  }
  if (!required.empty()) schema.append("required", std::move(required));
  schema.append("properties", std::move(properties));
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
