#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

/// Holds babelci's own readers against the files of schema/, as python3-jsonschema reads those.
namespace babelci::test {

/// For each document, whether it fits `schema/NAME.schema.json`.
std::vector<bool> fit_schema(std::string_view name, const std::vector<json::Value>& documents);

struct SchemaTrial {
  std::string_view name;
  json::Value document;  ///< A good one, with every key filled in.
  std::function<Status(const json::Value&)> read;
  /// Parts of the reader's complaints that are beyond a schema, such as an id that names nothing.
  std::vector<std::string_view> beyond_schema{};
  /// The reader takes `null` for an absent key, where the schema wants the key left out.
  bool forgives_null = false;
  /// The limits on the length of a string that the format has.
  std::vector<std::size_t> lengths{};
};

template <class T>
Status status_of(const Result<T>& result) {
  return result ? Status() : Status(result.error());
}

/// Changes each field of the document in many ways, and demands the same verdict from both.
void hold_together(const SchemaTrial& trial);

}  // namespace babelci::test
