#include "guard/rules/contract_changes.hpp"

#include <map>

#include "core/json/lenient.hpp"
#include "guard/rules/loosening.hpp"

namespace babelci::guard {
namespace {

using json::Value;
using Sides = std::map<std::string, std::pair<Value, Value>>;

bool is_comment(std::string_view key) { return key.starts_with('$') || key.starts_with('_'); }

Value without_comments(const Value& entry) {
  if (entry.object() == nullptr) return entry;
  json::Object kept;
  for (const json::Member& member : *entry.object()) {
    if (!is_comment(member.key)) kept.append(member.key, member.value);
  }
  return kept;
}

std::string name_of_entry(const Value& entry) {
  const Value& name = entry["id"].is_null() ? entry : entry["id"];
  return name.string() != nullptr ? *name.string() : json::compact(name);
}

Sides members_of(const Value& before, const Value& after) {
  Sides members;
  if (before.object() != nullptr) {
    for (const json::Member& member : *before.object()) members[member.key].first = member.value;
  }
  if (after.object() != nullptr) {
    for (const json::Member& member : *after.object()) members[member.key].second = member.value;
  }
  return members;
}

Sides entries_of(const Value& before, const Value& after) {
  Sides entries;
  for (const Value& entry : before.items())
    entries[name_of_entry(entry)].first = without_comments(entry);
  for (const Value& entry : after.items())
    entries[name_of_entry(entry)].second = without_comments(entry);
  return entries;
}

}  // namespace

std::vector<ContractChange> changes_between(const Value& before, const Value& after) {
  std::vector<ContractChange> changes;
  const auto note = [&](const std::string& key, const std::string& id,
                        const std::pair<Value, Value>& sides) {
    using Kind = ContractChange::Kind;
    const auto& [was, is] = sides;
    if (was != is)
      changes.push_back({was.is_null()  ? Kind::added
                         : is.is_null() ? Kind::removed
                                        : Kind::changed,
                         key, id, was, is, loosens(key, was, is, after)});
  };
  for (const auto& [key, sides] : members_of(without_comments(before), without_comments(after))) {
    if (sides.first.array() == nullptr && sides.second.array() == nullptr) {
      note(key, "", sides);
      continue;
    }
    for (const auto& [id, entry] : entries_of(sides.first, sides.second)) note(key, id, entry);
  }
  return changes;
}

std::vector<std::string> remove_rules_of(Value& contract, std::string_view constraint) {
  std::vector<std::string> ids;
  if (contract["rules"].array() == nullptr) return ids;
  std::erase_if(*contract.object()->find("rules")->array(), [&](const Value& rule) {
    const bool goes = rule["constraint"].text() == constraint;
    if (goes) ids.push_back(json::text_of(rule["id"]));
    return goes;
  });
  return ids;
}

}  // namespace babelci::guard
