#pragma once

#include <optional>
#include <string_view>

#include "babelci/json.hpp"

/// How the entries of one list that share an id are merged.
namespace babelci::author {

struct Sides {
  const json::Value& base;
  const json::Value& ours;
  const json::Value& theirs;

  Sides operator[](std::string_view key) const { return {base[key], ours[key], theirs[key]}; }

  /// The side that changed it, or null when both did and they differ.
  const json::Value* settled() const {
    if (ours == theirs || theirs == base) return &ours;
    return ours == base ? &theirs : nullptr;
  }
};

/// What stands for both sides, unless they disagree. Each side is a list, or null.
std::optional<json::Value> agreed_entries(std::string_view list, const Sides& sides);

/// The preferred side chooses what an item says. It must not also weaken what the other side bound.
json::Value as_binding_as_either(json::Value kept, const Sides& entries);

}  // namespace babelci::author
