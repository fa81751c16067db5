#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "box/contract/assertions.hpp"
#include "box/contract/keywords.hpp"
#include "box/contract/pattern.hpp"

/// A JSON Schema, read strictly and with its references resolved.
namespace babelci::box {

struct Subschema {
  std::string_view key;  ///< The property or the pattern that it is for.
  std::size_t index;     ///< In the graph.
  std::optional<Pattern> pattern{};
};

struct Keyword {
  const Definition* definition;
  const json::Value* argument;
  std::vector<Subschema> subschemas{};  ///< Sorted by key, where they have keys.
  ValueTest test{};
};

struct Schema {
  std::vector<Keyword> keywords;  ///< Without notes and definitions.

  const Keyword* find(std::string_view name) const;
};

/// The root comes first. It points into the document that it was read from.
using SchemaGraph = std::vector<Schema>;

/// Whatever a validator would ignore is an Error: an unknown keyword, one that lacks the sibling
/// that gives it effect, or one beside `$ref`. So is a reference that is remote, dangling or
/// circular. `path` is where the schema is in its file.
Result<SchemaGraph> read_schema(const json::Value& root, const std::string& path);

}  // namespace babelci::box
