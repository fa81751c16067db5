#include "box/contract/keywords.hpp"

#include <algorithm>
#include <unordered_set>

#include "box/contract/decimal.hpp"
#include "box/contract/pattern.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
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

ValueTest one_of(const json::Array& choices) {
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

ValueTest bound_test(std::string_view keyword, const Decimal& bound) {
  const int side = keyword.ends_with("inimum") ? 1 : -1;
  const bool inclusive = !keyword.starts_with("exclusive");
  return on_numbers([=](const Decimal& number) {
    const int order = number.compare(bound);
    return order == 0 ? inclusive : (order > 0) == (side > 0);
  });
}

/// `text` starts with a well-formed date.
bool day_exists(std::string_view text) {
  const auto field = [&](std::size_t at, std::size_t size) {
    return std::stoi(std::string(text.substr(at, size)));
  };
  const int year = field(0, 4);
  const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const int days[] = {31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return field(8, 2) <= days[field(5, 2) - 1];
}

Result<ValueTest> format_test(std::string_view format) {
  constexpr std::string_view date = R"(\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]))";
  constexpr std::string_view time =
      R"(([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d))";
  if (format != "date" && format != "time" && format != "date-time") {
    return Error{text::format("the format \"{}\" would not be checked", text::excerpt(format)),
                 "Use a \"pattern\" in its place. The formats are date, time and date-time."};
  }
  const bool dated = format != "time";
  const Pattern pattern = TRY(Pattern::compile(text::format("^{}{}{}$", dated ? date : "",
                                                            format == "date-time" ? "[Tt]" : "",
                                                            format != "date" ? time : "")));
  return on_strings([=](std::string_view text) {
    return pattern.is_found_in(text) && (!dated || day_exists(text));
  });
}

std::string with_article(std::string_view type) {
  if (type == "null") return "null";
  return text::format("{} {}", type.find_first_of("aio") == 0 ? "an" : "a", type);
}

std::string type_expectation(const Value& argument) {
  std::vector<std::string> types;
  if (argument.string() != nullptr) types.push_back(with_article(argument.text()));
  for (const Value& type : argument.items()) types.push_back(with_article(type.text()));
  return "must be " + text::join(types, " or ");
}

std::string missing_key(const Value& required, const Value& value) {
  for (const Value& key : required.items()) {
    if (value.object()->find(key.text()) == nullptr) return json::compact(key);
  }
  return {};
}

struct Wording {
  std::string_view keyword;
  std::string_view before;  ///< The keyword's argument follows, if this ends in a space.
  std::string_view after{};
};

constexpr Wording wordings[] = {
    {"minimum", "must be at least "},
    {"maximum", "must be at most "},
    {"exclusiveMinimum", "must be more than "},
    {"exclusiveMaximum", "must be less than "},
    {"multipleOf", "must be a multiple of "},
    {"const", "must be "},
    {"enum", "must be one of "},
    {"pattern", "must match "},
    {"format", "must have the format "},
    {"minLength", "must have at least ", "character"},
    {"maxLength", "must have at most ", "character"},
    {"minItems", "must have at least ", "item"},
    {"maxItems", "must have at most ", "item"},
    {"minProperties", "must have at least ", "key"},
    {"maxProperties", "must have at most ", "key"},
    {"uniqueItems", "must not repeat an item"},
    {"contains", "must have an item that fits "},
    {"propertyNames", "must only have keys that fit "},
    {"dependencies", "must meet the dependencies "},
    {"anyOf", "must fit one of "},
    {"oneOf", "must fit exactly one of "},
    {"not", "must not fit "},
};

}  // namespace

Result<ValueTest> exact_test(std::string_view keyword, const Value& argument) {
  if (keyword == "const") return one_of(json::Array(1, argument));
  if (keyword == "enum") return one_of(argument.items());
  if (keyword == "format") return format_test(argument.text());
  if (keyword == "uniqueItems") {
    return ValueTest([wanted = *argument.boolean()](const Value& value) {
      return !wanted || has_unique_items(value);
    });
  }
  if (keyword == "pattern") {
    const Pattern pattern = TRY(Pattern::compile(argument.text()));
    return on_strings([pattern](std::string_view text) { return pattern.is_found_in(text); });
  }
  if (keyword.ends_with("Length")) {
    const double bound = argument.number()->to_double();
    return on_strings([bound, at_least = keyword == "minLength"](std::string_view text) {
      const auto length = static_cast<double>(utf8::length(text));
      return at_least ? length >= bound : length <= bound;
    });
  }
  if (keyword == "multipleOf") {
    const Decimal divisor(argument.number()->text);
    if (!divisor.can_divide()) return Error{"must be above 0, with at most 18 significant digits"};
    return on_numbers([divisor](const Decimal& number) { return number.is_multiple_of(divisor); });
  }
  if (keyword.ends_with("imum")) return bound_test(keyword, Decimal(argument.number()->text));
  return ValueTest();
}

std::string expectation(std::string_view keyword, const Value& argument, const Value& value) {
  if (keyword == "type") return type_expectation(argument);
  if (keyword == "required") return "must have the key " + missing_key(argument, value);
  for (const Wording& wording : wordings) {
    if (wording.keyword != keyword) continue;
    if (!wording.before.ends_with(' ')) return std::string(wording.before);
    const std::string shown = text::excerpt(json::compact(argument), 80);
    if (wording.after.empty()) return text::format("{}{}", wording.before, shown);
    return text::format("{}{} {}{}", wording.before, shown, wording.after, shown == "1" ? "" : "s");
  }
  return "must not be there";
}

}  // namespace babelci::box
