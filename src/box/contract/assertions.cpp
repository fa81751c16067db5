#include "box/contract/assertions.hpp"

#include <algorithm>
#include <unordered_set>

#include "box/contract/decimal.hpp"
#include "box/contract/formats.hpp"
#include "box/contract/pattern.hpp"
#include "core/base/try.hpp"
#include "core/text/utf8.hpp"

namespace babelci::box {
namespace {

using json::Value;

Value normalised(const Value& value) {
  if (value.number() != nullptr) return json::Number{Decimal(value.number()->text).normal_form()};
  if (value.array() != nullptr) {
    json::Array items;
    for (const Value& item : value.items()) items.push_back(normalised(item));
    return items;
  }
  if (value.object() == nullptr) return value;
  json::Object members;
  for (const auto& [key, member] : *value.object()) members.append(key, normalised(member));
  return members;
}

/// Equal for the values that JSON Schema calls equal.
std::string identity(const Value& value) { return json::canonical(normalised(value)); }

ValueTest choice_test(const json::Array& choices) {
  std::unordered_set<std::string> allowed;
  for (const Value& choice : choices) allowed.insert(identity(choice));
  return [allowed](const Value& value) { return allowed.contains(identity(value)); };
}

bool has_unique_items(const Value& value) {
  std::unordered_set<std::string> seen;
  return std::all_of(value.items().begin(), value.items().end(),
                     [&](const Value& item) { return seen.insert(identity(item)).second; });
}

template <class Test>
ValueTest on_numbers(Test test) {
  return [test](const Value& value) {
    return value.number() == nullptr || test(Decimal(value.number()->text));
  };
}

template <class Test>
ValueTest on_strings(Test test) {
  return [test](const Value& value) { return value.string() == nullptr || test(value.text()); };
}

bool is_of_type(const Value& value, std::string_view type) {
  if (const json::Number* const number = value.number()) {
    return type == "number" || (type == "integer" && Decimal(number->text).is_whole());
  }
  if (value.string() != nullptr) return type == "string";
  if (value.array() != nullptr) return type == "array";
  if (value.object() != nullptr) return type == "object";
  return type == (value.is_null() ? "null" : "boolean");
}

ValueTest type_test(const Value& types) {
  return [&types](const Value& value) {
    return is_of_type(value, types.text()) ||
           std::any_of(types.items().begin(), types.items().end(),
                       [&](const Value& type) { return is_of_type(value, type.text()); });
  };
}

ValueTest required_test(const json::Array& keys) {
  return [&keys](const Value& value) {
    return value.object() == nullptr || has_keys(*value.object(), keys);
  };
}

template <class Compare>
ValueTest bound_test(const Value& argument, Compare compare) {
  return on_numbers([compare, bound = Decimal(argument.number()->text)](const Decimal& number) {
    return compare(number.compare(bound), 0);
  });
}

Result<ValueTest> multiple_test(const Value& argument) {
  const Decimal divisor(argument.number()->text);
  if (!divisor.can_divide()) return Error{"must be above 0, with at most 18 significant digits"};
  return on_numbers([divisor](const Decimal& number) { return number.is_multiple_of(divisor); });
}

/// Empty for a value of another type.
using Size = std::optional<std::size_t>;

Size character_count(const Value& value) {
  return value.string() != nullptr ? Size(utf8::length(value.text())) : Size();
}

Size item_count(const Value& value) {
  return value.array() != nullptr ? Size(value.items().size()) : Size();
}

Size key_count(const Value& value) {
  return value.object() != nullptr ? Size(value.object()->size()) : Size();
}

template <class Compare>
ValueTest size_test(Size (*size_of)(const Value&), const Value& argument, Compare compare) {
  return [size_of, compare, bound = argument.number()->to_double()](const Value& value) {
    const Size size = size_of(value);
    return !size || compare(static_cast<double>(*size), bound);
  };
}

Result<ValueTest> pattern_test(std::string_view source) {
  const Pattern pattern = TRY(Pattern::compile(source));
  return on_strings([pattern](std::string_view text) { return pattern.is_found_in(text); });
}

Result<ValueTest> format_assertion(std::string_view name) {
  const TextTest test = TRY(format_test(name));
  return on_strings([test](std::string_view text) { return !test || test(text); });
}

}  // namespace

Result<ValueTest> assertion(Check check, const Value& argument) {
  switch (check) {
    case Check::never: return ValueTest([](const Value&) { return false; });
    case Check::type: return type_test(argument);
    case Check::constant: return choice_test(json::Array(1, argument));
    case Check::enumeration: return choice_test(argument.items());
    case Check::required: return required_test(argument.items());
    case Check::minimum: return bound_test(argument, std::greater_equal());
    case Check::maximum: return bound_test(argument, std::less_equal());
    case Check::exclusive_minimum: return bound_test(argument, std::greater());
    case Check::exclusive_maximum: return bound_test(argument, std::less());
    case Check::multiple_of: return multiple_test(argument);
    case Check::min_length: return size_test(character_count, argument, std::greater_equal());
    case Check::max_length: return size_test(character_count, argument, std::less_equal());
    case Check::min_items: return size_test(item_count, argument, std::greater_equal());
    case Check::max_items: return size_test(item_count, argument, std::less_equal());
    case Check::min_properties: return size_test(key_count, argument, std::greater_equal());
    case Check::max_properties: return size_test(key_count, argument, std::less_equal());
    case Check::pattern: return pattern_test(argument.text());
    case Check::format: return format_assertion(argument.text());
    case Check::unique_items:
      return ValueTest([wanted = *argument.boolean()](const Value& value) {
        return !wanted || has_unique_items(value);
      });
    default: return ValueTest();
  }
}

bool has_keys(const json::Object& object, const json::Array& keys) {
  return std::all_of(keys.begin(), keys.end(),
                     [&](const Value& key) { return object.find(key.text()) != nullptr; });
}

}  // namespace babelci::box
