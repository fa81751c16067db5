#include <map>

#include "babelci/diff.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// Why an agent may not drop this item, or nothing.
std::string_view protection_of(const Draft& draft, const Item& item) {
  const Handoff& handoff = draft.handoff;
  const Aliases aliases(handoff);
  for (const Constraint& one : handoff.retained_constraints) {
    if (item == Item{ItemKind::constraint, one.constraint_id} && one.binding == Binding::must)
      return "a MUST";
  }
  for (const Object& one : handoff.objects) {
    if (item.kind == ItemKind::fact && aliases.resolve(one.object_id) == item.id &&
        one.required == true)
      return "required";
  }
  return is_pinned(draft.expectation, item) ? "pinned" : "";
}

/// Replaces the entries of one id, keeping their place in the list.
template <class Entry, class IsThis>
void copy_back(std::vector<Entry>& into, const std::vector<Entry>& from, IsThis is_this) {
  const auto place = std::find_if(into.begin(), into.end(), is_this) - into.begin();
  std::erase_if(into, is_this);
  std::copy_if(from.begin(), from.end(), std::inserter(into, into.begin() + place), is_this);
}

/// Brings back the edges that lead from a source to the root.
void copy_chain(Handoff& handoff, const Handoff& earlier, std::string_view source) {
  const Aliases old_aliases(earlier);
  const Aliases aliases(handoff);
  NameIndex linked;
  const std::vector<Link> present = handoff.provenance.edges;
  for (const Link& edge : present) linked.add(aliases.resolve(edge.from));
  for (std::vector<std::string_view> pending{source}; !pending.empty();) {
    const std::string_view node = pending.back();
    pending.pop_back();
    if (linked.contains(node)) continue;
    linked.add(node);
    for (const Link& edge : earlier.provenance.edges) {
      if (old_aliases.resolve(edge.from) != node) continue;
      pending.push_back(old_aliases.resolve(edge.to));
      handoff.provenance.edges.push_back({std::string(node), std::string(pending.back())});
    }
  }
}

void copy_fact(Handoff& handoff, const Handoff& earlier, const std::string& id) {
  const Aliases old_aliases(earlier);
  const Aliases aliases(handoff);
  std::vector<Object> entries;
  for (Object object : earlier.objects) {
    if (old_aliases.resolve(object.object_id) != id) continue;
    const std::string source(old_aliases.resolve(object.provenance));
    copy_chain(handoff, earlier, source);
    object.object_id = id;
    object.provenance = source;
    entries.push_back(std::move(object));
  }
  copy_back(handoff.objects, entries,
            [&](const Object& one) { return aliases.resolve(one.object_id) == id; });
}

void copy_item(Handoff& handoff, const Handoff& earlier, const Item& item) {
  const auto is_this = [&](const auto& entry) { return id_of(entry) == item.id; };
  switch (item.kind) {
    case ItemKind::constraint:
      return copy_back(handoff.retained_constraints, earlier.retained_constraints, is_this);
    case ItemKind::decision: return copy_back(handoff.decisions, earlier.decisions, is_this);
    case ItemKind::question: return copy_back(handoff.unresolved, earlier.unresolved, is_this);
    case ItemKind::file: return copy_back(handoff.artifacts, earlier.artifacts, is_this);
    case ItemKind::fact: return copy_fact(handoff, earlier, item.id);
  }
}

}  // namespace

Edit drop(Draft& draft, const Item& item) {
  const std::string id = text::shell_word(item.id);
  if (item.kind == ItemKind::decision) {
    return Edit::refused(text::format("{} cannot be dropped, only replaced", item.label()),
                         text::format("Run `babelci add decision TEXT --supersedes {}`.", id));
  }
  if (const std::string_view protection = protection_of(draft, item); !protection.empty()) {
    return Edit::refused(
        text::format("{} is {}, so it cannot be dropped", item.label(), protection),
        text::format(
            "{}he owner can end it with `babelci retire {} --reason TEXT`.",
            item.kind == ItemKind::question ? "Answer it with `babelci resolve`. Or t" : "T", id));
  }
  remove_item(draft.handoff, item);
  return {"dropped", std::string(name_of(item.kind)), item.id};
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
    for (const Change& change : diff(earlier, draft.handoff, &draft.expectation).changes) {
      const std::optional<Item>& item = change.item;
      if (!item || change.before.is_null() || (!items.empty() && items.back() == *item)) continue;
      const ChangeKind kind = change.rule->kind;
      const bool breaks_a_pin =
          kind == ChangeKind::removed || kind == ChangeKind::dropped ||
          (kind == ChangeKind::reworded && item->kind == ItemKind::constraint);
      if (change.rule->verdict == DiffVerdict::refuse ||
          (breaks_a_pin && is_pinned(draft.expectation, *item))) {
        items.push_back(*item);
      }
    }
  }
  Edits edits;
  for (const Item& item : items) {
    copy_item(draft.handoff, earlier, item);
    edits.push_back({"restored", std::string(name_of(item.kind)), item.id});
  }
  return edits;
}

}  // namespace babelci::author
