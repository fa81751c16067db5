#include <map>

#include "core/text/text.hpp"
#include "handoff/history/policy_changes.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::history {
namespace {

using json::Value;

bool is_prose(std::string_view key) {
  return key.starts_with('$') || key.starts_with('_') || key == "objective" || key == "reason" ||
         key == "examples" || key == "goal";
}

Value without_prose(const Value& entry) {
  if (entry.object() == nullptr) return entry;
  json::Object kept;
  for (const json::Member& member : *entry.object()) {
    if (!is_prose(member.key)) kept.append(member.key, member.value);
  }
  return kept;
}

std::map<std::string, Value> by_id(const Value& list) {
  std::map<std::string, Value> entries;
  for (const Value& entry : list.items()) {
    const Value& name = entry["id"].is_null() ? entry : entry["id"];
    entries.emplace(name.string() != nullptr ? *name.string() : json::canonical(name),
                    without_prose(entry));
  }
  return entries;
}

/// Without a judge it cannot tell a tighter edit of an entry from a looser one, so it lists both.
class PolicyDiff {
 public:
  PolicyDiff(const std::string& file, const Value& whole, Loosens judge)
      : file_(file), whole_(whole), judge_(judge) {}

  void members(const Value& before, const Value& after) {
    std::map<std::string, std::pair<Value, Value>> all;
    if (before.object() != nullptr) {
      for (const json::Member& member : *before.object()) all[member.key].first = member.value;
    }
    if (after.object() != nullptr) {
      for (const json::Member& member : *after.object()) all[member.key].second = member.value;
    }
    for (const auto& [key, sides] : all) {
      const auto& [was, is] = sides;
      if (is_prose(key) || was == is) continue;
      if (was.array() != nullptr || is.array() != nullptr) {
        list(key, was, is);
      } else if (was.object() != nullptr || is.object() != nullptr) {
        members(was, is);
      } else if (judge_ != nullptr ? judge_(key, was, is, whole_) : !was.is_null()) {
        add(key, is.is_null() ? "removed" : "changed", was, is);
      }
    }
  }

  void add(const std::string& subject, const char* what, const Value& was, const Value& is) {
    events.push_back({.change = {gate_rule("policy-loosened"), subject,
                                 text::format("{} in {}", what, file_), was, is, "$", "$"},
                      .file = file_});
  }

  std::vector<Event> events;

 private:
  void list(const std::string& key, const Value& before, const Value& after) {
    const bool lists_exemptions = key == "legacy" || key == "ignore";
    const std::map<std::string, Value> old_entries = by_id(before);
    const std::map<std::string, Value> new_entries = by_id(after);
    for (const auto& [id, entry] : old_entries) {
      const auto now = new_entries.find(id);
      if (lists_exemptions || (now != new_entries.end() && now->second == entry)) continue;
      const bool removed = now == new_entries.end();
      if (judge_ != nullptr && !judge_(key, entry, removed ? Value() : now->second, whole_))
        continue;
      add(text::format("{}[{}]", key, id), removed ? "removed" : "changed", entry,
          removed ? Value() : now->second);
    }
    for (const auto& [id, entry] : new_entries) {
      if (old_entries.contains(id)) continue;
      if (judge_ != nullptr ? !judge_(key, {}, entry, whole_) : !lists_exemptions) continue;
      add(text::format("{}[{}]", key, id), "added", nullptr, entry);
    }
  }

  const std::string& file_;
  const Value& whole_;
  Loosens judge_;
};

}  // namespace

std::vector<Event> policy_changes(const std::string& file, const Value& before, const Value& after,
                                  Loosens judge) {
  PolicyDiff changes(file, after, judge);
  if (after.object() == nullptr) {
    changes.add(file, "nothing readable is left", nullptr, nullptr);
  } else {
    changes.members(before, after);
  }
  return std::move(changes.events);
}

}  // namespace babelci::history
