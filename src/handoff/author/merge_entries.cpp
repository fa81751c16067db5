#include "handoff/author/merge_entries.hpp"

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::author {
namespace {

using json::Value;

Value without(const char* key, Value entries) {
  if (entries.array() == nullptr) return entries;
  for (Value& entry : *entries.array()) {
    if (entry.object() != nullptr) entry.object()->erase(key);
  }
  return entries;
}

/// Two sides that make one decision, or retire one, agree whatever reasons they give. Both reasons
/// are kept if they fit.
std::optional<Value> agreed_decision(const Sides& entries) {
  constexpr std::size_t longest_rationale = 8192;
  const auto core = [](const Value& side) {
    return without("rationale", without("provenance", side));
  };
  if (entries.ours.items().size() != 1 || core(entries.ours) != core(entries.theirs))
    return std::nullopt;
  const std::string_view ours = entries.ours.items()[0]["rationale"].text();
  const std::string_view theirs = entries.theirs.items()[0]["rationale"].text();
  const std::string_view base =
      entries.base.items().empty() ? "" : entries.base.items()[0]["rationale"].text();
  const auto covers = [&](std::string_view one, std::string_view other) {
    return other == base || (one != base && one.find(other) != std::string_view::npos);
  };
  if (covers(ours, theirs)) return entries.ours;
  if (covers(theirs, ours)) return entries.theirs;
  const std::string both = text::format("{} / {}", ours, theirs);
  Value agreed = entries.ours;
  if (utf8::length(both) <= longest_rationale)
    agreed.array()->front().object()->set("rationale", both);
  return agreed;
}

/// `setup` renews the line of each rule's sentence, which is no change to the rule.
Value without_line_numbers(Value entries) {
  if (entries.array() == nullptr) return entries;
  for (Value& entry : *entries.array()) {
    if (entry["source"].object() != nullptr)
      entry.object()->find("source")->object()->erase("line");
  }
  return entries;
}

}  // namespace

std::optional<Value> agreed_entries(std::string_view list, const Sides& sides) {
  if (const Value* const settled = sides.settled()) return *settled;
  if (without("provenance", sides.ours) == without("provenance", sides.theirs)) return sides.ours;
  if (list == "decisions") return agreed_decision(sides);
  if (list == "rules") {
    const Value ours = without_line_numbers(sides.ours);
    const Value theirs = without_line_numbers(sides.theirs);
    const Value base = without_line_numbers(sides.base);
    if (const Value* const settled = Sides{base, ours, theirs}.settled())
      return settled == &ours ? sides.ours : sides.theirs;
  }
  // Both sides retired it, each with a reason of its own.
  if (list.starts_with("retired_"))
    return sides.ours.items().size() >= sides.theirs.items().size() ? sides.ours : sides.theirs;
  return std::nullopt;
}

Value as_binding_as_either(Value kept, const Sides& entries) {
  if (kept.items().size() != 1 || kept.items()[0].object() == nullptr) return kept;
  json::Object& winner = *kept.array()->front().object();
  for (const Value* const side : {&entries.ours, &entries.theirs}) {
    for (const Value& entry : side->items()) {
      if (entry["required"] == Value(true)) winner.set("required", true);
      if (entry["binding"].text() == "MUST" && entry["statement"] == kept.items()[0]["statement"])
        winner.set("binding", "MUST");
    }
  }
  return kept;
}

}  // namespace babelci::author
