#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "babelci/expectation.hpp"
#include "babelci/item.hpp"
#include "core/base/name_index.hpp"
#include "core/crypto/sha256.hpp"

/// What the lists of a handoff have in common, so that one piece of code can serve them all.
namespace babelci {

inline constexpr ItemKind item_kinds[] = {ItemKind::constraint, ItemKind::decision,
                                          ItemKind::question, ItemKind::fact, ItemKind::file};

/// The key of the handoff's list that holds this kind.
std::string_view list_of(ItemKind kind);

/// An absent text means the same as an empty one.
inline std::string_view or_empty(const std::optional<std::string>& text) {
  return text ? std::string_view(*text) : std::string_view("");
}

inline const std::string& id_of(const Object& item) { return item.object_id; }
inline const std::string& id_of(const Constraint& item) { return item.constraint_id; }
inline const std::string& id_of(const Decision& item) { return item.decision_id; }
inline const std::string& id_of(const Question& item) { return item.issue_id; }
inline const std::string& id_of(const Artifact& item) { return item.path; }
inline const std::string& id_of(const PinnedConstraint& item) { return item.constraint_id; }
inline const std::string& id_of(const Retirement& item) { return item.id; }
inline const std::string& id_of(const std::string& id) { return id; }

/// All that an item says beside its id, with defaults filled in, for comparing and sorting.
inline auto content_of(const Object& item) {
  return std::tuple(std::string_view(item.value.bytes), std::string_view(item.kind),
                    std::string_view(item.provenance), item.required.value_or(false),
                    or_empty(item.supersedes));
}
inline auto content_of(const Constraint& item) {
  return std::tuple(item.binding, std::string_view(item.statement), or_empty(item.provenance));
}
inline auto content_of(const Decision& item) {
  return std::tuple(std::string_view(item.choice), or_empty(item.rationale),
                    or_empty(item.supersedes), or_empty(item.provenance));
}
inline auto content_of(const Question& item) {
  return std::tuple(std::string_view(item.statement), item.blocking.value_or(false));
}
inline auto content_of(const Artifact& item) {
  return std::tuple(std::string_view(item.digest), or_empty(item.role));
}

/// The first item with this id, or null.
template <class Items>
auto* find_id(Items& items, std::string_view id) {
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const auto& item) { return id_of(item) == id; });
  return found == items.end() ? nullptr : &*found;
}

template <class Entry>
bool erase_id(std::vector<Entry>& items, std::string_view id) {
  return std::erase_if(items, [&](const Entry& item) { return id_of(item) == id; }) != 0;
}

template <class Entry>
NameIndex index_ids(const std::vector<Entry>& items) {
  NameIndex ids;
  for (const Entry& item : items) ids.add(id_of(item));
  return ids;
}

/// A file has none.
std::span<const Retirement> retirements_of(const Expectation& expectation, ItemKind kind);

/// The ids that decisions name in `supersedes`.
NameIndex superseded_ids(const Handoff& handoff);

/// The commitment to a statement or a choice.
crypto::Digest commit_to(std::string_view text);

/// The commitment that a pin demands, if it demands one.
std::optional<std::string> pinned_commitment(const PinnedConstraint& pin);

/// Whether the constraint has other words than its pin, or a weaker binding.
bool breaks_pin(const Constraint& constraint, const PinnedConstraint& pin);

/// Resolves names one hop. A name that is bound twice takes its last target.
class Aliases {
 public:
  explicit Aliases(const Handoff& handoff);
  std::string_view resolve(std::string_view name) const;
  /// The resolved id of each object.
  std::vector<std::string_view> object_ids(const Handoff& handoff) const;

 private:
  NameIndex names_;
  std::vector<std::string_view> targets_;
};

/// Of the entries that share one resolved id, the one whose value stands. Null for a conflict.
const Object* standing_entry(std::span<const Object* const> entries, const Aliases& aliases);

}  // namespace babelci
