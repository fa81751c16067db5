#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::box {

/// The schemas of one document that a reference can name: by `$id`, by anchor, or by pointer.
class References {
 public:
  /// A schema with an `$id`, or the root.
  struct Resource {
    const json::Value* schema;
    std::string uri;
    std::map<std::string_view, const json::Value*> anchors{};
    std::map<std::string_view, const json::Value*> dynamic_anchors{};
  };

  /// `root` must outlive this object.
  explicit References(const json::Value& root);

  const std::vector<Resource>& resources() const { return resources_; }
  /// The index of the resource that a schema is in.
  std::size_t resource_of(const json::Value& schema) const;
  /// What `reference` names, when it stands in the schema `from`.
  Result<const json::Value*> follow(const json::Value& from, std::string_view reference) const;

 private:
  void survey(const json::Value& schema, std::size_t resource);

  std::vector<Resource> resources_;
  std::unordered_map<std::string, std::size_t> by_uri_;
  std::unordered_map<const json::Value*, std::size_t> homes_;
};

}  // namespace babelci::box
