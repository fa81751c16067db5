#include "handoff/author/item.hpp"

#include <array>

#include "core/text/text.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// The item that the user means by a subject such as `decisions[D1]`.
std::optional<Item> typed_as_subject(std::string_view typed) {
  const std::size_t open = typed.find('[');
  if (open == std::string_view::npos || !typed.ends_with(']')) return std::nullopt;
  for (const ItemKind kind : item_kinds) {
    if (typed.substr(0, open) != list_of(kind)) continue;
    return Item{kind, std::string(typed.substr(open + 1, typed.size() - open - 2))};
  }
  return std::nullopt;
}

template <class Entry>
void add_items(ItemKind kind, const std::vector<Entry>& entries, std::vector<Item>& items) {
  for (const Entry& entry : entries) items.push_back({kind, id_of(entry)});
}

void remove_fact(Handoff& handoff, const std::string& id) {
  const Aliases aliases(handoff);
  std::vector<std::string> sources;
  std::erase_if(handoff.objects, [&](const Object& object) {
    const bool goes = aliases.resolve(object.object_id) == id;
    if (goes) sources.emplace_back(aliases.resolve(object.provenance));
    return goes;
  });
  NameIndex used;
  for (const Object& object : handoff.objects) used.add(aliases.resolve(object.provenance));
  for (const Link& edge : handoff.provenance.edges) used.add(aliases.resolve(edge.to));
  // An alias needs its target to stay, so a source that has one is kept.
  for (const Link& alias : handoff.aliases) {
    if (alias.to != id) used.add(alias.to);
  }
  const bool still_a_source = used.contains(id);
  std::erase_if(sources, [&](const std::string& source) { return used.contains(source); });
  std::erase_if(handoff.provenance.edges, [&](const Link& edge) {
    return find_id(sources, aliases.resolve(edge.from)) != nullptr;
  });
  if (!still_a_source)
    std::erase_if(handoff.aliases, [&](const Link& alias) { return alias.to == id; });
}

}  // namespace

std::vector<Item> listed_items(const Handoff& handoff) {
  std::vector<Item> items;
  add_items(ItemKind::constraint, handoff.retained_constraints, items);
  add_items(ItemKind::decision, handoff.decisions, items);
  add_items(ItemKind::question, handoff.unresolved, items);
  add_items(ItemKind::file, handoff.artifacts, items);
  for (const std::string_view id : Aliases(handoff).object_ids(handoff))
    items.push_back({ItemKind::fact, std::string(id)});
  return items;
}

std::vector<Item> pinned_items(const Expectation& expectation) {
  std::vector<Item> items;
  add_items(ItemKind::constraint, expectation.required_constraints, items);
  add_items(ItemKind::decision, expectation.required_decisions, items);
  add_items(ItemKind::question, expectation.required_unresolved, items);
  add_items(ItemKind::fact, expectation.required_objects, items);
  return items;
}

bool is_listed(const Handoff& handoff, const Item& item) {
  switch (item.kind) {
    case ItemKind::constraint: return find_id(handoff.retained_constraints, item.id) != nullptr;
    case ItemKind::decision: return find_id(handoff.decisions, item.id) != nullptr;
    case ItemKind::question: return find_id(handoff.unresolved, item.id) != nullptr;
    case ItemKind::file: return find_id(handoff.artifacts, item.id) != nullptr;
    case ItemKind::fact: break;
  }
  const std::vector<std::string_view> ids = Aliases(handoff).object_ids(handoff);
  return std::find(ids.begin(), ids.end(), item.id) != ids.end();
}

bool is_pinned(const Expectation& expectation, const Item& item) {
  switch (item.kind) {
    case ItemKind::constraint: return find_id(expectation.required_constraints, item.id) != nullptr;
    case ItemKind::decision: return find_id(expectation.required_decisions, item.id) != nullptr;
    case ItemKind::question: return find_id(expectation.required_unresolved, item.id) != nullptr;
    case ItemKind::fact: return find_id(expectation.required_objects, item.id) != nullptr;
    case ItemKind::file: break;
  }
  return false;
}

std::size_t times_retired(const Expectation& expectation, const Item& item) {
  const std::span<const Retirement> records = retirements_of(expectation, item.kind);
  return static_cast<std::size_t>(std::count_if(
      records.begin(), records.end(), [&](const Retirement& one) { return one.id == item.id; }));
}

Result<Item> find_item(const Handoff& handoff, const Expectation& expectation,
                       std::string_view typed) {
  const std::optional<Item> qualified = typed_as_subject(typed);
  const std::string id = qualified ? qualified->id : std::string(typed);
  std::vector<Item> found;
  std::vector<std::string> subjects;
  for (const ItemKind kind : item_kinds) {
    if (qualified && qualified->kind != kind) continue;
    const Item item{kind, kind == ItemKind::fact ? std::string(Aliases(handoff).resolve(id)) : id};
    if (!is_listed(handoff, item) && !is_pinned(expectation, item)) continue;
    found.push_back(item);
    subjects.push_back(text::shell_word(item.subject()));
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    return Error{text::format("the handoff has no item '{}'", text::excerpt(typed)),
                 "`babelci brief` shows each item's id."};
  }
  return Error{text::format("several items are called '{}'", text::excerpt(typed)),
               text::format("Name one as {}.", text::join(subjects, " or "))};
}

const Decision* successor_of(const Handoff& handoff, std::string_view decision_id) {
  for (const Decision& decision : handoff.decisions) {
    if (decision.supersedes == decision_id && decision.decision_id != decision_id) return &decision;
  }
  return nullptr;
}

void remove_item(Handoff& handoff, const Item& item) {
  switch (item.kind) {
    case ItemKind::constraint: erase_id(handoff.retained_constraints, item.id); break;
    case ItemKind::decision: erase_id(handoff.decisions, item.id); break;
    case ItemKind::question: erase_id(handoff.unresolved, item.id); break;
    case ItemKind::file: erase_id(handoff.artifacts, item.id); break;
    case ItemKind::fact: remove_fact(handoff, item.id); break;
  }
}

}  // namespace babelci::author
