#include "box/contract/keywords.hpp"

#include <algorithm>

#include "box/contract/decimal.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Value;

constexpr Definition keyword_table[] = {
    {"$ref", Check::all_of, Takes::reference},
    {"$dynamicRef", Check::dynamic_reference, Takes::reference},
    {"type", Check::type, Takes::types, "must be {}"},
    {"const", Check::constant, Takes::anything, "must be {}"},
    {"enum", Check::enumeration, Takes::list, "must be one of {}"},
    {"required", Check::required, Takes::names, "must have the key {}"},
    {"minimum", Check::minimum, Takes::number, "must be at least {}"},
    {"maximum", Check::maximum, Takes::number, "must be at most {}"},
    {"exclusiveMinimum", Check::exclusive_minimum, Takes::number, "must be more than {}"},
    {"exclusiveMaximum", Check::exclusive_maximum, Takes::number, "must be less than {}"},
    {"multipleOf", Check::multiple_of, Takes::number, "must be a multiple of {}"},
    {"minLength", Check::min_length, Takes::count, "must have at least {}", "character"},
    {"maxLength", Check::max_length, Takes::count, "must have at most {}", "character"},
    {"pattern", Check::pattern, Takes::string, "must match {}"},
    {"format", Check::format, Takes::string, "must have the format {}"},
    {"minItems", Check::min_items, Takes::count, "must have at least {}", "item"},
    {"maxItems", Check::max_items, Takes::count, "must have at most {}", "item"},
    {"minProperties", Check::min_properties, Takes::count, "must have at least {}", "key"},
    {"maxProperties", Check::max_properties, Takes::count, "must have at most {}", "key"},
    {"uniqueItems", Check::unique_items, Takes::flag, "must not repeat an item"},
    {"prefixItems", Check::prefix_items, Takes::schemas},
    {"items", Check::items, Takes::items},
    {"additionalItems", Check::nothing, Takes::schema},
    {"contains", Check::contains, Takes::schema, "must have an item that fits {}"},
    {"minContains", Check::nothing, Takes::count,
     "must have at least {} of the kind that it contains", "item"},
    {"maxContains", Check::nothing, Takes::count,
     "must have at most {} of the kind that it contains", "item"},
    {"properties", Check::properties, Takes::named_schemas},
    {"patternProperties", Check::pattern_properties, Takes::named_schemas},
    {"additionalProperties", Check::additional_properties, Takes::schema},
    {"propertyNames", Check::property_names, Takes::schema, "must only have keys that fit {}"},
    {"dependencies", Check::dependencies, Takes::dependencies, "must meet the dependencies {}"},
    {"dependentRequired", Check::dependencies, Takes::named_names, "must meet the dependencies {}"},
    {"dependentSchemas", Check::dependencies, Takes::named_schemas},
    {"allOf", Check::all_of, Takes::schemas},
    {"anyOf", Check::any_of, Takes::schemas, "must fit one of {}"},
    {"oneOf", Check::one_of, Takes::schemas, "must fit exactly one of {}"},
    {"not", Check::negation, Takes::schema, "must not fit {}"},
    {"if", Check::condition, Takes::schema},
    {"then", Check::nothing, Takes::schema},
    {"else", Check::nothing, Takes::schema},
    // These two need to know what all the others have looked at.
    {"unevaluatedItems", Check::unevaluated_items, Takes::schema},
    {"unevaluatedProperties", Check::unevaluated_properties, Takes::schema},
    {"definitions", Check::nothing, Takes::definitions},
    {"$defs", Check::nothing, Takes::definitions},
    {"$schema", Check::nothing, Takes::note},
    {"$id", Check::nothing, Takes::note},
    {"$comment", Check::nothing, Takes::note},
    {"title", Check::nothing, Takes::note},
    {"description", Check::nothing, Takes::note},
    {"default", Check::nothing, Takes::note},
    {"examples", Check::nothing, Takes::note},
    {"readOnly", Check::nothing, Takes::note},
    {"writeOnly", Check::nothing, Takes::note},
    {"deprecated", Check::nothing, Takes::note},
    {"$anchor", Check::nothing, Takes::note},
    {"$dynamicAnchor", Check::nothing, Takes::note},
    {"$vocabulary", Check::nothing, Takes::note},
    {"contentEncoding", Check::nothing, Takes::note},
    {"contentMediaType", Check::nothing, Takes::note},
    {"contentSchema", Check::nothing, Takes::note},
    // Pydantic writes this beside a `oneOf` that says the same, and Zod writes an `id`.
    {"discriminator", Check::nothing, Takes::note},
    {"id", Check::nothing, Takes::note},
};

constexpr std::string_view type_names[] = {"array",  "boolean", "integer", "null",
                                           "number", "object",  "string"};

Status check_types(const Value& argument) {
  const json::Array types = argument.items().empty() ? json::Array(1, argument) : argument.items();
  for (const Value& type : types) {
    if (std::count(std::begin(type_names), std::end(type_names), type.text()) > 0) continue;
    return Error{text::format("{} is not a type", text::excerpt(json::compact(type))),
                 json::suggestion(type.text(), type_names)};
  }
  return {};
}

bool is_names(const Value& value) {
  return value.array() != nullptr &&
         std::all_of(value.items().begin(), value.items().end(),
                     [](const Value& item) { return item.string() != nullptr; });
}

bool is_named_names(const Value& value) {
  return value.object() != nullptr &&
         std::all_of(value.object()->begin(), value.object()->end(),
                     [](const json::Member& member) { return is_names(member.value); });
}

bool is_count(const Value& value) {
  const json::Number* const number = value.number();
  return number != nullptr && Decimal(number->text).is_whole() && number->to_double() >= 0 &&
         number->to_double() < 1e19;
}

std::string with_article(std::string_view type) {
  if (type == "null") return "null";
  return text::format("{} {}", type.find_first_of("aio") == 0 ? "an" : "a", type);
}

std::string types_in_words(const Value& argument) {
  std::vector<std::string> types;
  if (argument.string() != nullptr) types.push_back(with_article(argument.text()));
  for (const Value& type : argument.items()) types.push_back(with_article(type.text()));
  return text::join(types, " or ");
}

std::string missing_key(const Value& required, const Value& value) {
  for (const Value& key : required.items()) {
    if (value.object()->find(key.text()) == nullptr) return json::compact(key);
  }
  return {};
}

std::string argument_in_words(const Definition& definition, const Value& argument,
                              const Value& value) {
  if (definition.check == Check::type) return types_in_words(argument);
  if (definition.check == Check::required) return missing_key(argument, value);
  std::string shown = text::excerpt(json::compact(argument), 80);
  if (definition.check == Check::format && argument.text().ends_with("time"))
    return shown + ", with its time zone";
  if (definition.unit.empty()) return shown;
  return text::format("{} {}{}", shown, definition.unit, shown == "1" ? "" : "s");
}

}  // namespace

std::span<const Definition> definitions() { return keyword_table; }

const Definition* definition_of(std::string_view name) {
  for (const Definition& definition : keyword_table) {
    if (definition.name == name) return &definition;
  }
  return nullptr;
}

std::vector<Inner> schemas_in(Takes takes, const Value& argument) {
  std::vector<Inner> inner;
  const bool takes_named =
      takes == Takes::named_schemas || takes == Takes::definitions || takes == Takes::dependencies;
  if (takes == Takes::schemas || (takes == Takes::items && argument.array() != nullptr)) {
    for (const Value& item : argument.items()) inner.push_back({&item});
  } else if (takes == Takes::schema || takes == Takes::items) {
    inner.push_back({&argument});
  } else if (takes_named && argument.object() != nullptr) {
    for (const auto& [key, member] : *argument.object()) {
      if (takes != Takes::dependencies || !is_names(member)) inner.push_back({&member, key});
    }
  }
  return inner;
}

Status check_argument(Takes takes, const Value& argument) {
  const auto demand = [](bool met, const char* what) {
    return met ? Status() : Status(Error{text::format("must be {}", what)});
  };
  switch (takes) {
    case Takes::types: return check_types(argument);
    case Takes::number: return demand(argument.number() != nullptr, "a number");
    case Takes::count: return demand(is_count(argument), "a whole number, 0 or more");
    case Takes::flag: return demand(argument.boolean() != nullptr, "true or false");
    case Takes::reference:
    case Takes::string: return demand(argument.string() != nullptr, "a string");
    case Takes::list: return demand(argument.array() != nullptr, "a list");
    case Takes::names: return demand(is_names(argument), "a list of keys");
    case Takes::schemas: return demand(!argument.items().empty(), "a list of one or more schemas");
    case Takes::named_names: return demand(is_named_names(argument), "an object of lists of keys");
    case Takes::named_schemas:
    case Takes::definitions:
    case Takes::dependencies: return demand(argument.object() != nullptr, "an object");
    default: return {};
  }
}

std::string expectation(const Definition& definition, const Value& argument, const Value& value) {
  std::string complaint(definition.complaint);
  const std::size_t gap = complaint.find("{}");
  if (gap == std::string::npos) return complaint;
  return complaint.replace(gap, 2, argument_in_words(definition, argument, value));
}

}  // namespace babelci::box
