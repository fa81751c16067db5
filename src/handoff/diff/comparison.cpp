#include "handoff/diff/comparison.hpp"

namespace babelci::diffing {
namespace {

/// An item that was pinned again has outlived its retirement.
template <class Pin>
NameIndex still_retired(const std::vector<Retirement>& retirements, const std::vector<Pin>& pins) {
  const NameIndex pinned = index_ids(pins);
  NameIndex ids;
  for (const Retirement& retirement : retirements) {
    if (!pinned.contains(retirement.id)) ids.add(retirement.id);
  }
  return ids;
}

}  // namespace

Comparison::Comparison(const Handoff& old_handoff, const Handoff& new_handoff,
                       const Expectation* expectation)
    : before(old_handoff), after(new_handoff), old_aliases(before), new_aliases(after) {
  if (expectation == nullptr) return;
  retired_constraints =
      still_retired(expectation->retired_constraints, expectation->required_constraints);
  retired_objects = still_retired(expectation->retired_objects, expectation->required_objects);
}

void Comparison::add(const DiffRule* broken, const Subject& subject, std::string detail,
                     json::Value was, json::Value is) {
  changes.push_back({broken, subject.name, std::move(detail), std::move(was), std::move(is),
                     subject.old_where, subject.new_where, subject.part, subject.item});
}

void Comparison::other(const Subject& subject, std::string_view field, std::string_view was,
                       std::string_view is) {
  if (was == is) return;
  const auto value = [](std::string_view text) {
    return text.empty() ? json::Value() : json::Value(text);
  };
  add(rule("unclassified-change"), subject, text::format("its {} changed", field), value(was),
      value(is));
}

void pair_by_id(std::span<const std::string_view> old_ids,
                std::span<const std::string_view> new_ids,
                const std::function<void(std::string_view, Indices, Indices)>& visit) {
  const std::vector<std::uint32_t> old_order = order_by(old_ids);
  const bool same_ids = std::equal(old_ids.begin(), old_ids.end(), new_ids.begin(), new_ids.end());
  const std::vector<std::uint32_t> new_order = same_ids ? old_order : order_by(new_ids);
  const auto take = [](Indices& rest, std::span<const std::string_view> ids, std::string_view id) {
    std::size_t count = 0;
    while (count < rest.size() && ids[rest[count]] == id) ++count;
    return std::exchange(rest, rest.subspan(count)).first(count);
  };
  for (Indices was = old_order, is = new_order; !was.empty() || !is.empty();) {
    const bool old_first = is.empty() || (!was.empty() && old_ids[was[0]] <= new_ids[is[0]]);
    const std::string_view id = old_first ? old_ids[was[0]] : new_ids[is[0]];
    visit(id, take(was, old_ids, id), take(is, new_ids, id));
  }
}

Subject item_subject(ItemKind kind, std::string_view id, Indices was, Indices is) {
  const std::string path = text::format("$.{}", list_of(kind));
  const auto place = [&](Indices entries) {
    return entries.empty() ? path : json::item_path(path, entries.back());
  };
  Item item{kind, std::string(id)};
  return {item.subject(), place(was), place(is), Part::item, std::move(item)};
}

}  // namespace babelci::diffing
