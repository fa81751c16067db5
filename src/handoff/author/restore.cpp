#include <map>
#include <set>

#include "babelci/diff.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

using Ids = std::set<std::string, std::less<>>;

/// Replaces the entries of these ids by the earlier ones, keeping their places in the list.
template <class Entry, class IdOf>
void copy_back(std::vector<Entry>& into, const std::vector<Entry>& from, const Ids& ids,
               IdOf id_of_present) {
  std::map<std::string_view, std::vector<const Entry*>> waiting;
  for (const Entry& entry : from) {
    if (ids.contains(id_of(entry))) waiting[id_of(entry)].push_back(&entry);
  }
  std::vector<Entry> merged;
  const auto take = [&](std::string_view id) {
    const auto group = waiting.extract(id);
    if (group.empty()) return;
    for (const Entry* const entry : group.mapped()) merged.push_back(*entry);
  };
  for (const Entry& entry : into) {
    const std::string_view id = id_of_present(entry);
    if (ids.contains(id)) {
      take(id);
    } else {
      merged.push_back(entry);
    }
  }
  for (const Entry& entry : from) take(id_of(entry));
  into = std::move(merged);
}

/// Brings back the edges that lead from these sources to the root.
void copy_chains(Handoff& handoff, const Handoff& earlier, std::vector<std::string_view> pending) {
  const Aliases old_aliases(earlier);
  const Aliases aliases(handoff);
  std::set<std::string, std::less<>> linked;
  for (const Link& edge : handoff.provenance.edges) linked.emplace(aliases.resolve(edge.from));
  std::multimap<std::string_view, std::string_view> onward;
  for (const Link& edge : earlier.provenance.edges)
    onward.emplace(old_aliases.resolve(edge.from), old_aliases.resolve(edge.to));

  for (std::size_t next = 0; next < pending.size(); ++next) {
    const std::string_view node = pending[next];
    if (!linked.emplace(node).second) continue;
    for (auto [edge, end] = onward.equal_range(node); edge != end; ++edge) {
      pending.push_back(edge->second);
      handoff.provenance.edges.push_back({std::string(node), std::string(edge->second)});
    }
  }
}

void copy_facts(Handoff& handoff, const Handoff& earlier, const Ids& ids) {
  const Aliases old_aliases(earlier);
  std::vector<Object> entries;
  std::vector<std::string_view> sources;
  for (const Object& object : earlier.objects) {
    if (!ids.contains(old_aliases.resolve(object.object_id))) continue;
    sources.push_back(old_aliases.resolve(object.provenance));
    Object& entry = entries.emplace_back(object);
    entry.object_id = old_aliases.resolve(object.object_id);
    entry.provenance = sources.back();
  }
  copy_chains(handoff, earlier, std::move(sources));
  const Aliases aliases(handoff);
  copy_back(handoff.objects, entries, ids,
            [&](const Object& one) { return aliases.resolve(one.object_id); });
}

void copy_items(Handoff& handoff, const Handoff& earlier, const std::vector<Item>& items) {
  std::map<ItemKind, Ids> ids;
  for (const Item& item : items) ids[item.kind].insert(item.id);
  const auto own_id = [](const auto& entry) { return std::string_view(id_of(entry)); };
  copy_back(handoff.retained_constraints, earlier.retained_constraints, ids[ItemKind::constraint],
            own_id);
  copy_back(handoff.decisions, earlier.decisions, ids[ItemKind::decision], own_id);
  copy_back(handoff.unresolved, earlier.unresolved, ids[ItemKind::question], own_id);
  copy_back(handoff.artifacts, earlier.artifacts, ids[ItemKind::file], own_id);
  copy_facts(handoff, earlier, ids[ItemKind::fact]);
}

Ids pinned_subjects(const Expectation& expectation) {
  Ids subjects;
  for (const Item& item : pinned_items(expectation)) subjects.insert(item.subject());
  return subjects;
}

/// The subjects for which a handoff would meet a pin.
Ids pins_met(const Handoff& handoff, const Expectation& expectation) {
  Ids met;
  for (const Item& item : listed_items(handoff)) met.insert(item.subject());
  for (const Decision& decision : handoff.decisions) {
    for (const ItemKind kind : {ItemKind::decision, ItemKind::question})
      met.insert(Item{kind, decision.supersedes.value_or("")}.subject());
  }
  std::map<std::string_view, const PinnedConstraint*> pins;
  for (const PinnedConstraint& pin : expectation.required_constraints)
    pins.emplace(pin.constraint_id, &pin);
  for (const Constraint& one : handoff.retained_constraints) {
    const auto pin = pins.find(one.constraint_id);
    if (pin != pins.end() && breaks_pin(one, *pin->second))
      met.erase(Item{ItemKind::constraint, one.constraint_id}.subject());
  }
  return met;
}

}  // namespace

std::vector<Item> restore_pinned_items(Draft& draft, const Handoff& other) {
  const Ids met_here = pins_met(draft.handoff, draft.expectation);
  const Ids met_there = pins_met(other, draft.expectation);
  std::vector<Item> items = pinned_items(draft.expectation);
  std::erase_if(items, [&](const Item& item) {
    return met_here.contains(item.subject()) || !met_there.contains(item.subject());
  });
  copy_items(draft.handoff, other, items);
  return items;
}

Edits restore_pins(Draft& draft) {
  Edits edits;
  std::vector<Constraint>& all = draft.handoff.retained_constraints;
  struct Place {
    std::size_t first;
    bool restored = false;
  };
  std::map<std::string, Place> places;
  for (std::size_t i = 0; i < all.size(); ++i) places.emplace(all[i].constraint_id, Place{i});
  for (const PinnedConstraint& pin : draft.expectation.required_constraints) {
    const auto found = places.find(pin.constraint_id);
    const Constraint* const carried = found == places.end() ? nullptr : &all[found->second.first];
    if (carried == nullptr && !pin.statement) continue;
    Constraint whole = carried != nullptr
                           ? *carried
                           : Constraint{pin.constraint_id, "", pin.binding.value_or(Binding::must)};
    if (pin.statement) whole.statement = *pin.statement;
    if (pin.binding == Binding::must) whole.binding = Binding::must;
    if (carried != nullptr && content_of(*carried) == content_of(whole)) continue;
    Place& place = places.emplace(pin.constraint_id, Place{all.size()}).first->second;
    place.restored = true;
    if (carried == nullptr) all.emplace_back();
    all[place.first] = whole;
    edits.push_back({"restored", std::string(name_of(whole.binding)), pin.constraint_id});
  }
  // A restored constraint takes the place of every entry with its id.
  std::vector<Constraint> kept;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Place& place = places.at(all[i].constraint_id);
    if (!place.restored || place.first == i) kept.push_back(std::move(all[i]));
  }
  all = std::move(kept);
  return edits;
}

Result<Edits> restore_from(Draft& draft, const Handoff& earlier,
                           const std::vector<std::string>& typed) {
  std::vector<Item> items;
  items.reserve(typed.size());
  for (const std::string& name : typed) items.push_back(TRY(find_item(earlier, {}, name)));
  if (typed.empty()) {
    const Ids pinned = pinned_subjects(draft.expectation);
    for (const Change& change : diff(earlier, draft.handoff, &draft.expectation).changes) {
      const std::optional<Item>& item = change.item;
      if (!item || change.before.is_null() || (!items.empty() && items.back() == *item)) continue;
      const ChangeKind kind = change.rule->kind;
      const bool breaks_a_pin =
          kind == ChangeKind::removed || kind == ChangeKind::dropped ||
          (kind == ChangeKind::reworded && item->kind == ItemKind::constraint);
      if (change.rule->verdict == DiffVerdict::refuse ||
          (breaks_a_pin && pinned.contains(change.subject))) {
        items.push_back(*item);
      }
    }
  }
  copy_items(draft.handoff, earlier, items);
  Edits edits;
  for (const Item& item : items) {
    edits.push_back({"restored", std::string(name_of(item.kind)), item.id});
  }
  return edits;
}

std::vector<Item> vanished_pins(const Handoff& handoff, const Expectation& expectation,
                                const Expectation& earlier) {
  const Ids pinned = pinned_subjects(expectation);
  Ids listed;
  for (const Item& item : listed_items(handoff)) listed.insert(item.subject());
  std::vector<Item> items = pinned_items(earlier);
  std::erase_if(items, [&](const Item& item) {
    return pinned.contains(item.subject()) || !listed.contains(item.subject()) ||
           times_retired(expectation, item) > times_retired(earlier, item);
  });
  return items;
}

Edits restore_vanished_pins(Draft& draft, const Expectation& earlier) {
  return pin(draft, vanished_pins(draft.handoff, draft.expectation, earlier));
}

}  // namespace babelci::author
