#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "box/contract/assertions.hpp"
#include "box/contract/keywords.hpp"
#include "box/contract/pattern.hpp"

/// A JSON Schema of draft 7, 2019-09 or 2020-12, read strictly and with its references resolved.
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
  std::string_view dynamic_anchor{};  ///< The name that a `$dynamicRef` looks for as it runs.
};

struct Schema {
  std::vector<Keyword> keywords;  ///< Without notes and definitions.
  std::size_t resource = 0;
  bool asks_what_is_evaluated = false;

  const Keyword* find(std::string_view name) const;
};

/// It points into the document that it was read from.
struct SchemaGraph {
  std::vector<Schema> schemas;  ///< The root first.
  /// For each resource, the index of the schema that has each `$dynamicAnchor`.
  std::vector<std::map<std::string_view, std::size_t>> dynamic_anchors;
};

/// Whatever a validator would ignore is an Error: an unknown keyword or format, or one that lacks
/// the sibling that gives it effect. So is a reference that is remote, dangling or circular. `path`
/// is where the schema is in its file.
Result<SchemaGraph> read_schema(const json::Value& root, const std::string& path);

}  // namespace babelci::box
