#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "babelci/json.hpp"
#include "core/json/spelling.hpp"

namespace babelci::json {

bool Number::is_integer() const { return text.find_first_of(".e") == std::string::npos; }

double Number::to_double() const { return read_double(text); }

std::optional<std::int64_t> Number::to_integer() const {
  std::int64_t number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, problem] = std::from_chars(text.data(), last, number);
  if (problem != std::errc() || end != last) return std::nullopt;
  return number;
}

Object::Object() = default;
Object::Object(std::initializer_list<Member> members) : members_(members) {}

const Value* Object::find(std::string_view key) const {
  for (const Member& member : members_) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Value* Object::find(std::string_view key) {
  return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Object::set(std::string_view key, Value value) {
  if (Value* const present = find(key)) return *present = std::move(value);
  return append(std::string(key), std::move(value));
}

Value& Object::append(std::string key, Value value) {
  members_.push_back({std::move(key), std::move(value)});
  return members_.back().value;
}

bool Object::erase(std::string_view key) {
  return std::erase_if(members_, [&](const Member& member) { return member.key == key; }) != 0;
}

bool Object::empty() const { return members_.empty(); }
std::size_t Object::size() const { return members_.size(); }
const Member* Object::begin() const { return members_.data(); }
const Member* Object::end() const { return members_.data() + members_.size(); }

Value::Value() noexcept = default;
Value::Value(std::nullptr_t) noexcept {}
Value::Value(double number) : data_(Number{spell_double(number)}) {}
Value::Value(Number number) : data_(std::move(number)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(Array items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const std::vector<std::string>& texts) : data_(Array(texts.begin(), texts.end())) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

// Both assignments go through a temporary, since `other` may be a part of this value.
Value& Value::operator=(const Value& other) {
  if (this != &other) data_ = Value(other).data_;
  return *this;
}

Value& Value::operator=(Value&& other) noexcept {
  data_ = Value(std::move(other)).data_;
  return *this;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value absent;
  const Value* const member = object() != nullptr ? object()->find(key) : nullptr;
  return member != nullptr ? *member : absent;
}

std::string_view Value::text() const {
  return string() != nullptr ? std::string_view(*string()) : std::string_view("");
}

const Array& Value::items() const {
  static const Array none;
  return array() != nullptr ? *array() : none;
}

bool Value::operator==(const Value& other) const {
  if (data_.index() != other.data_.index()) return false;
  return string() != nullptr ? *string() == *other.string() : canonical(*this) == canonical(other);
}

}  // namespace babelci::json
