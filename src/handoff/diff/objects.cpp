#include <set>

#include "handoff/diff/comparison.hpp"
#include "handoff/model/claim.hpp"

namespace babelci::diffing {
namespace {

/// The entries that share one resolved id, in one file.
class Entries {
 public:
  Entries(const Handoff& handoff, Indices indices, const Aliases& aliases) : aliases_(aliases) {
    for (const std::uint32_t index : indices) all_.push_back(&handoff.objects[index]);
    if (!all_.empty()) standing = standing_entry(all_, aliases);
  }

  bool absent() const { return all_.empty(); }
  bool conflicts() const { return !absent() && standing == nullptr; }
  std::size_t size() const { return all_.size(); }

  bool required() const {
    return std::any_of(all_.begin(), all_.end(),
                       [](const Object* one) { return one->required == true; });
  }

  std::set<std::string_view> values() const {
    std::set<std::string_view> values;
    for (const Object* const entry : all_) values.insert(entry->value.bytes);
    return values;
  }

  /// The value that stands, or all the rivals in a conflict.
  json::Value shown() const {
    if (!conflicts()) return absent() ? json::Value() : standing->value.parse();
    json::Array rivals;
    for (const std::string_view bytes : values())
      rivals.push_back(CanonicalValue{std::string(bytes)}.parse());
    return rivals;
  }

  std::string_view source() const { return aliases_.resolve(standing->provenance); }

  /// Everything about the entries, in an order of its own.
  json::Value described(bool with_required) const {
    std::multiset<std::string> rows;
    for (const Object* const entry : all_) {
      rows.insert(text::format("{} ({}{}) from {}{}{}", entry->value.bytes, entry->kind,
                               with_required && entry->required == true ? ", required" : "",
                               aliases_.resolve(entry->provenance),
                               or_empty(entry->supersedes).empty() ? "" : ", supersedes ",
                               or_empty(entry->supersedes)));
    }
    return json::Array(rows.begin(), rows.end());
  }

  /// Null when absent or in conflict.
  const Object* standing = nullptr;

 private:
  const Aliases& aliases_;
  std::vector<const Object*> all_;
};

/// Reports a claim that grew surer, or became a plain fact, with no new source to show for it.
bool report_hardening(Comparison& comparison, const Subject& subject, const Entries& was,
                      const Entries& is) {
  const std::optional<FactClaim> before = read_claim(*was.standing);
  if (!before || was.source() != is.source()) return false;
  const std::optional<FactClaim> after = read_claim(*is.standing);
  if (after ? !after->is_surer_than(*before) : is.shown() != before->value) return false;
  comparison.add(rule("claim-hardened"), subject,
                 text::format("its source is still {}", is.source()), before->confidence(),
                 after ? after->confidence() : "a plain fact");
  if (after && after->value != before->value) {
    comparison.add(rule("object-value-changed"), subject, "its value changed", before->value,
                   after->value);
  }
  return true;
}

/// Reports how the value changed. False when it is the same.
bool compare_values(Comparison& comparison, const Subject& subject, const Entries& was,
                    const Entries& is) {
  const auto add = [&](const DiffRule* broken, const char* detail) {
    comparison.add(broken, subject, detail, was.shown(), is.shown());
    return true;
  };
  if (!was.conflicts() && is.conflicts())
    return add(rule("conflict-introduced"), "it has several values");
  if (was.absent()) return add(rule("object-added"), "added");
  if (was.conflicts() && !is.conflicts()) {
    add(rule("conflict-resolved"), "one value stands");
    return was.values().contains(is.standing->value.bytes) ||
           add(rule("object-value-changed"), "the value that stands is a new one");
  }
  if (was.conflicts()) {
    return was.values() != is.values() &&
           add(rule("object-value-changed"), "its rival values changed");
  }
  if (was.standing->value == is.standing->value) return false;
  return report_hardening(comparison, subject, was, is) ||
         add(rule("object-value-changed"), "its value changed");
}

void compare_entries(Comparison& comparison, std::string_view id, const Subject& subject,
                     const Entries& was, const Entries& is) {
  if (is.absent()) {
    const bool retired = comparison.retired_objects.contains(id);
    return comparison.add(!was.required() ? rule("object-removed")
                          : retired       ? rule("required-object-retired")
                                          : rule("required-object-removed"),
                          subject, retired ? "retired" : "removed", was.shown(), nullptr);
  }
  const bool value_changed = compare_values(comparison, subject, was, is);
  const bool binding_changed = !was.absent() && was.required() != is.required();
  if (binding_changed) {
    comparison.add(was.required() ? rule("required-object-weakened") : rule("object-strengthened"),
                   subject, "`required` changed", was.required(), is.required());
  }
  if (value_changed) return;
  if (was.size() == 1 && is.size() == 1) {
    comparison.other(subject, "kind", was.standing->kind, is.standing->kind);
    comparison.other(subject, "provenance", was.source(), is.source());
    comparison.other(subject, "supersedes", or_empty(was.standing->supersedes),
                     or_empty(is.standing->supersedes));
  } else if (was.described(!binding_changed) != is.described(!binding_changed)) {
    comparison.add(rule("unclassified-change"), subject, "its entries changed", was.described(true),
                   is.described(true));
  }
}

/// Most edits leave the objects alone, which shows without sorting them.
bool lists_the_same_objects(const Handoff& before, const Handoff& after) {
  const auto same_link = [](const Link& a, const Link& b) {
    return a.from == b.from && a.to == b.to;
  };
  const auto same_object = [](const Object& a, const Object& b) {
    return a.object_id == b.object_id && content_of(a) == content_of(b);
  };
  return std::equal(before.aliases.begin(), before.aliases.end(), after.aliases.begin(),
                    after.aliases.end(), same_link) &&
         std::equal(before.objects.begin(), before.objects.end(), after.objects.begin(),
                    after.objects.end(), same_object);
}

}  // namespace

void compare_objects(Comparison& comparison) {
  const Handoff& before = comparison.before;
  const Handoff& after = comparison.after;
  if (lists_the_same_objects(before, after)) return;
  const auto unchanged = [&](const Object& was, const Object& is) {
    return content_of(was) == content_of(is) && comparison.old_aliases.resolve(was.provenance) ==
                                                    comparison.new_aliases.resolve(is.provenance);
  };
  pair_by_id(comparison.old_aliases.object_ids(before), comparison.new_aliases.object_ids(after),
             [&](std::string_view id, Indices was, Indices is) {
               const bool one_each = was.size() == 1 && is.size() == 1;
               if (one_each && unchanged(before.objects[was[0]], after.objects[is[0]])) return;
               compare_entries(comparison, id, item_subject(ItemKind::fact, id, was, is),
                               Entries(before, was, comparison.old_aliases),
                               Entries(after, is, comparison.new_aliases));
             });
}

}  // namespace babelci::diffing
