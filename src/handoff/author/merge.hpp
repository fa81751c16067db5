#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::author {

enum class Side { ours, theirs };

struct Merged {
  json::Value document;
  /// The subjects that both sides changed in different ways.
  std::vector<std::string> conflicts{};
  std::vector<std::string> notes{};
};

/// Three-way by id. `base` is null when both sides added the file. Without a preferred side, a
/// document that has conflicts is not to be written. A handoff still has to be sealed.
Merged merge_handoffs(const json::Value& base, const json::Value& ours, const json::Value& theirs,
                      std::optional<Side> preferred);
Merged merge_expectations(const json::Value& base, const json::Value& ours,
                          const json::Value& theirs, std::optional<Side> preferred);

/// Keys keep their order.
Merged merge_rulebooks(const json::Value& base, const json::Value& ours, const json::Value& theirs,
                       std::optional<Side> preferred);

}  // namespace babelci::author
