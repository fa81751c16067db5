#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

/// The table of JSON Schema keywords: what each takes, and how its failure is put in words.
namespace babelci::box {

enum class Check : std::uint8_t {
  nothing,  ///< A note or a definition, or a keyword that a sibling applies.
  // On the value itself.
  never,
  type,
  constant,
  enumeration,
  required,
  minimum,
  maximum,
  exclusive_minimum,
  exclusive_maximum,
  multiple_of,
  min_length,
  max_length,
  pattern,
  format,
  min_items,
  max_items,
  min_properties,
  max_properties,
  unique_items,
  // Through other schemas.
  all_of,
  dynamic_reference,
  any_of,
  one_of,
  negation,
  condition,
  dependencies,
  prefix_items,
  items,
  contains,
  properties,
  pattern_properties,
  additional_properties,
  property_names,
  unevaluated_items,
  unevaluated_properties,
};

enum class Takes : std::uint8_t {
  note,
  anything,
  number,
  count,
  flag,
  string,
  list,
  names,
  types,
  reference,
  schema,
  schemas,
  items,
  named_schemas,
  definitions,
  named_names,
  dependencies
};

struct Definition {
  std::string_view name;
  Check check;
  Takes takes;
  /// A `{}` stands for the argument. Empty when the failure of an inner schema says more.
  std::string_view complaint{};
  std::string_view unit{};  ///< What the argument counts.
};

/// In the order of checking, so that the plainest complaint is the one reported.
std::span<const Definition> definitions();

/// Null for a word that is no keyword.
const Definition* definition_of(std::string_view name);

/// What the schema `false` consists of.
inline constexpr Definition false_schema{"false", Check::never, Takes::anything,
                                         "must not be there"};

/// Whether the keyword's argument has the form that it takes.
Status check_argument(Takes takes, const json::Value& argument);

struct Inner {
  const json::Value* schema;
  std::string_view key{};  ///< In an argument that is an object of schemas.
};

/// The schemas that are written inside a keyword's argument.
std::vector<Inner> schemas_in(Takes takes, const json::Value& argument);

/// "must be at least 0". It quotes the contract and never the value, which may be personal.
std::string expectation(const Definition& definition, const json::Value& argument,
                        const json::Value& value);

}  // namespace babelci::box
