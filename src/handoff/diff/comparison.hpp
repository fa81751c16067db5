#pragma once

#include <functional>
#include <span>

#include "babelci/diff.hpp"
#include "core/base/order.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/diff/rules.hpp"
#include "handoff/model/items.hpp"

namespace babelci::diffing {

/// What a change is about, and where that is in each file.
struct Subject {
  std::string name;
  std::string old_where;
  std::string new_where;
  Part part;
  std::optional<Item> item{};

  /// A place that is the same in both files.
  static Subject at(Part part, std::string name, const std::string& path) {
    return {std::move(name), path, path, part};
  }
};

/// Two handoffs, and the changes found so far.
struct Comparison {
  Comparison(const Handoff& old_handoff, const Handoff& new_handoff,
             const Expectation* expectation);

  void add(const DiffRule* broken, const Subject& subject, std::string detail, json::Value was,
           json::Value is);
  /// Reports a field that has no rule of its own, if it differs.
  void other(const Subject& subject, std::string_view field, std::string_view was,
             std::string_view is);

  const Handoff& before;
  const Handoff& after;
  Aliases old_aliases;
  Aliases new_aliases;
  NameIndex retired_constraints;
  NameIndex retired_objects;
  std::vector<Change> changes;
};

using Indices = std::span<const std::uint32_t>;

/// Calls `visit` once for each id in either list, in order, with its entries on each side.
void pair_by_id(std::span<const std::string_view> old_ids,
                std::span<const std::string_view> new_ids,
                const std::function<void(std::string_view id, Indices, Indices)>& visit);

Subject item_subject(ItemKind kind, std::string_view id, Indices was, Indices is);

/// Every change but those that need the world digests. The history walk has no use for those,
/// and is several times faster without them.
void compare_content(Comparison& comparison);

void compare_constraints(Comparison& comparison);
void compare_decisions(Comparison& comparison);
void compare_questions(Comparison& comparison);
void compare_artifacts(Comparison& comparison);
void compare_objects(Comparison& comparison);

}  // namespace babelci::diffing
