#include "handoff/model/items.hpp"

#include "core/json/spelling.hpp"

namespace babelci {

NameIndex superseded_ids(const Handoff& handoff) {
  NameIndex ids;
  for (const Decision& decision : handoff.decisions) {
    if (!or_empty(decision.supersedes).empty()) ids.add(*decision.supersedes);
  }
  return ids;
}

crypto::Digest commit_to(std::string_view text) {
  std::string canonical;
  json::append_canonical_string(canonical, text);
  return crypto::sha256(canonical);
}

std::optional<std::string> pinned_commitment(const PinnedConstraint& pin) {
  return pin.statement ? commit_to(*pin.statement).text() : pin.statement_commitment;
}

bool breaks_pin(const Constraint& constraint, const PinnedConstraint& pin) {
  const std::optional<std::string> pinned = pinned_commitment(pin);
  return (pinned && *pinned != commit_to(constraint.statement).text()) ||
         (pin.binding == Binding::must && constraint.binding == Binding::should);
}

Aliases::Aliases(const Handoff& handoff) : targets_(handoff.aliases.size()) {
  for (const Link& alias : handoff.aliases) targets_[names_.add(alias.from)] = alias.to;
}

std::string_view Aliases::resolve(std::string_view name) const {
  const std::optional<std::uint32_t> number = names_.find(name);
  return number ? targets_[*number] : name;
}

std::vector<std::string_view> Aliases::object_ids(const Handoff& handoff) const {
  std::vector<std::string_view> ids;
  ids.reserve(handoff.objects.size());
  for (const Object& object : handoff.objects) ids.push_back(resolve(object.object_id));
  return ids;
}

const Object* standing_entry(std::span<const Object* const> entries, const Aliases& aliases) {
  const Object* const first = entries.front();
  const auto agrees = [&](const Object* entry) { return entry->value == first->value; };
  if (std::all_of(entries.begin() + 1, entries.end(), agrees)) return first;

  const Object* claimant = nullptr;
  for (const Object* const entry : entries) {
    if (or_empty(entry->supersedes).empty()) continue;
    if (claimant != nullptr && claimant->value != entry->value) return nullptr;
    claimant = entry;
  }
  if (claimant == nullptr) return nullptr;
  NameIndex fitting;
  fitting.add(aliases.resolve(first->object_id));
  for (const Object* const entry : entries) {
    if (entry->value != claimant->value) fitting.add(aliases.resolve(entry->provenance));
  }
  for (const Object* const entry : entries) {
    const std::string_view named = or_empty(entry->supersedes);
    if (fitting.contains(named) || fitting.contains(aliases.resolve(named))) return entry;
  }
  return nullptr;
}

}  // namespace babelci
