#include "guard/rules/loosening.hpp"

#include <algorithm>
#include <set>

#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

using json::Value;
using shell::listed;

bool decides_nothing(std::string_view key) {
  return key.starts_with('$') || key.starts_with('_') ||
         listed("objective reason examples source", key);
}

bool has_all_of(const Value& list, const Value& part) {
  std::set<std::string> items;
  for (const Value& item : list.items()) items.insert(json::canonical(item));
  return std::all_of(part.items().begin(), part.items().end(),
                     [&](const Value& item) { return items.contains(json::canonical(item)); });
}

bool is_set(const Value& flag) { return flag == Value(true); }

/// Whether the change of one key makes a rule match all that it did, and at least as strictly.
bool widens(std::string_view key, const Value& before, const Value& after) {
  if (key == "effect") return after.text() == "block";
  if (key == "except") return has_all_of(before, after);
  if (listed("existing recursive outside", key)) return !is_set(after);
  if (listed("any_arg env folder branch", key) && after.is_null()) return true;
  return listed("any_arg env folder branch writes reads removes adds drops", key) &&
         !before.is_null() && has_all_of(after, before);
}

template <class IsTighter>
bool differs_otherwise(const Value& before, const Value& after, IsTighter is_tighter) {
  if (before.object() == nullptr || after.object() == nullptr) return before != after;
  const auto differs = [&](const json::Member& member) {
    const std::string& key = member.key;
    return !decides_nothing(key) && before[key] != after[key] &&
           !is_tighter(key, before[key], after[key]);
  };
  return std::any_of(before.object()->begin(), before.object()->end(), differs) ||
         std::any_of(after.object()->begin(), after.object()->end(), differs);
}

bool rule_loosens(const Value& before, const Value& after, bool blocks_by_default) {
  const bool has_conditions = is_set(after["needs_approval"]) || is_set(after["once"]) ||
                              !after["needs_evidence"].items().empty() ||
                              !after["assumes"].items().empty();
  const bool grants = after["effect"].text() == "allow" &&
                      (blocks_by_default || !has_conditions || !after["probe"].is_null());
  if (before.is_null()) return grants;
  return differs_otherwise(before, after,
                           [&](std::string_view key, const Value& was, const Value& is) {
                             return !grants && widens(key, was, is);
                           });
}

}  // namespace

bool loosens(std::string_view key, const Value& before, const Value& after, const Value& contract) {
  const bool blocks_by_default = contract["default"].text() == "block";
  if (decides_nothing(key)) return false;
  if (key == "rules") return rule_loosens(before, after, blocks_by_default);
  if (key == "overrides") {
    return !is_set(before["off"]) &&
           (is_set(after["off"]) || !has_all_of(before["except"], after["except"]));
  }
  // A wrapper needs no rule of its own to run.
  if (before.is_null()) return key == "wrappers" && blocks_by_default;
  if (key == "default") return before.text() == "block";
  return differs_otherwise(before, after,
                           [](std::string_view, const Value&, const Value&) { return false; });
}

}  // namespace babelci::guard
