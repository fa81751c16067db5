#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "babelci/result.hpp"

/// JSON values that keep what digests depend on: integers of any size, and `1` apart from `1.0`.
namespace babelci::json {

class Value;
struct Member;

/// A number, held as its canonical spelling.
struct Number {
  std::string text;

  bool is_integer() const;
  double to_double() const;
  std::optional<std::int64_t> to_integer() const;  ///< Empty for a fraction, or beyond 64 bits.
  bool operator==(const Number&) const = default;
};

using Array = std::vector<Value>;

/// Members in the order they were written. A look-up is linear.
class Object {
 public:
  Object();
  Object(std::initializer_list<Member> members);

  const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  Value& set(std::string_view key, Value value);  ///< Replaces in place, or appends.
  Value& append(std::string key, Value value);    ///< For a key known to be new.
  bool erase(std::string_view key);

  bool empty() const;
  std::size_t size() const;
  const Member* begin() const;
  const Member* end() const;

 private:
  std::vector<Member> members_;
};

class Value {
 public:
  Value() noexcept;
  Value(std::nullptr_t) noexcept;
  template <std::same_as<bool> T>
  Value(T flag) : data_(flag) {}
  template <std::integral T>
  requires(!std::same_as<T, bool>) Value(T number) : Value(Number{std::to_string(number)}) {}
  Value(double number);  ///< Throws for NaN and the infinities, which JSON cannot spell.
  Value(Number number);
  Value(const char* text);
  Value(std::string_view text);
  Value(std::string text);
  Value(Array items);
  Value(Object members);
  template <class T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
  Value(const std::vector<std::string>& texts);

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// Each accessor gives null when the value has another type.
  const bool* boolean() const { return std::get_if<bool>(&data_); }
  const Number* number() const { return std::get_if<Number>(&data_); }
  const std::string* string() const { return std::get_if<std::string>(&data_); }
  const Array* array() const { return std::get_if<Array>(&data_); }
  Array* array() { return std::get_if<Array>(&data_); }
  const Object* object() const { return std::get_if<Object>(&data_); }
  Object* object() { return std::get_if<Object>(&data_); }
  bool is_null() const { return data_.index() == 0; }

  /// The member, or a null value when there is none or this is no object.
  const Value& operator[](std::string_view key) const;
  /// The string, or "" for any other type.
  std::string_view text() const;
  /// The items, or none for any other type.
  const Array& items() const;

  /// Equal canonical bytes: the order of keys does not count.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, Number, std::string, Array, Object> data_;
};

struct Member {
  std::string key;
  Value value;
};

/// Turns a file's bytes into UTF-8 text: drops a BOM, converts UTF-16, and blanks one Markdown
/// code fence round the document. Lines keep their numbers.
Result<std::string> decode(std::string bytes);

/// Strict JSON. Duplicate keys, lone surrogates and input beyond the limits are errors.
Result<Value> parse(std::string_view text);

/// The bytes that digests are computed over: sorted keys, ASCII, no white space.
std::string canonical(const Value& value);

enum class KeyOrder { sorted, as_written };

/// A file's worth: two-space indent, UTF-8 and a final newline.
std::string pretty(const Value& value, KeyOrder order = KeyOrder::sorted);

/// One line of UTF-8, keys as written, with no newline.
std::string compact(const Value& value);

}  // namespace babelci::json
