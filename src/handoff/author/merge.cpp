#include "handoff/author/merge.hpp"

#include <map>
#include <set>

#include "core/text/text.hpp"
#include "handoff/author/checkpoints.hpp"
#include "handoff/author/merge_entries.hpp"

namespace babelci::author {
namespace {

using json::Value;

/// An entry's id. One that has none, such as an edge, is its own id.
std::string id_of(const Value& entry) {
  for (const char* const key : {"id", "constraint_id", "object_id", "decision_id", "issue_id",
                                "path", "authority_id", "name"}) {
    if (entry[key].string() != nullptr) return *entry[key].string();
  }
  return entry.string() != nullptr ? *entry.string() : json::canonical(entry);
}

std::map<std::string, Value> entries_by_id(const Value& list) {
  std::map<std::string, Value> groups;
  for (const Value& entry : list.items()) {
    groups.try_emplace(id_of(entry), json::Array()).first->second.array()->push_back(entry);
  }
  return groups;
}

class Merger {
 public:
  explicit Merger(std::optional<Side> preferred) : preferred_(preferred) {}

  /// Merges an object key by key. `special` may settle a key first.
  template <class Special>
  Value object(const Sides& sides, Special special) {
    std::vector<std::string> keys;
    std::set<std::string> seen;
    for (const Value* const side : {&sides.ours, &sides.theirs}) {
      if (side->object() == nullptr) continue;
      for (const json::Member& member : *side->object()) {
        if (seen.insert(member.key).second) keys.push_back(member.key);
      }
    }
    json::Object merged;
    for (const std::string& key : keys) {
      std::optional<Value> value = special(key, sides[key]);
      if (!value) value = member(key, sides[key]);
      if (!value->is_null()) merged.append(key, std::move(*value));
    }
    return merged;
  }

  const Value& conflict(std::string subject, const Sides& sides) {
    result.conflicts.push_back(std::move(subject));
    return preferred_ == Side::theirs ? sides.theirs : sides.ours;
  }

  Merged result;

 private:
  Value member(const std::string& key, const Sides& sides) {
    if (const Value* const settled = sides.settled()) return *settled;
    if (sides.ours.array() != nullptr || sides.theirs.array() != nullptr) return list(key, sides);
    return conflict(key, sides);
  }

  Value list(const std::string& name, const Sides& sides) {
    auto base = entries_by_id(sides.base);
    auto ours = entries_by_id(sides.ours);
    auto theirs = entries_by_id(sides.theirs);
    json::Array merged;
    std::set<std::string> done;
    for (const Value* const side : {&sides.ours, &sides.theirs}) {
      for (const Value& entry : side->items()) {
        const std::string id = id_of(entry);
        if (!done.insert(id).second) continue;
        const std::size_t conflicts = result.conflicts.size();
        const Value group = entries(name, id, {base[id], ours[id], theirs[id]});
        const json::Array& kept = group.items();
        merged.insert(merged.end(), kept.begin(), kept.end());
        if (name == "decisions" && result.conflicts.size() != conflicts && !kept.empty()) {
          // To the side that lost, the choice would change silently, so a new decision declares it.
          json::Object& declared = *merged.emplace_back(kept.front()).object();
          declared.set("decision_id", id + "-merged");
          declared.set("supersedes", id);
        }
      }
    }
    return merged;
  }

  Value entries(const std::string& list, const std::string& id, const Sides& sides) {
    if (std::optional<Value> agreed = agreed_entries(list, sides)) return *std::move(agreed);
    if (list == "artifacts" && !sides.ours.is_null() && !sides.theirs.is_null()) {
      // git merges the file itself, after which neither digest is right.
      result.notes.push_back(
          text::format("Both sides changed {}. `babelci next` refreshes its digest.", id));
      return sides.ours;
    }
    return as_binding_as_either(conflict(text::format("{}[{}]", list, id), sides), sides);
  }

  std::optional<Side> preferred_;
};

std::optional<Value> nothing_special(const std::string& /*key*/, const Sides& /*sides*/) {
  return std::nullopt;
}

/// What `setup` has offered on either branch is not offered again.
std::optional<Value> merge_offers(const std::string& key, const Sides& sides) {
  if (key != "$setup" || sides.settled() != nullptr) return std::nullopt;
  Value record = sides.ours.is_null() ? sides.theirs : sides.ours;
  if (record.object() == nullptr) return std::nullopt;
  std::set<std::string_view> marks;
  for (const Value* const side : {&sides.ours, &sides.theirs}) {
    for (const std::string_view mark : text::split((*side)["offered"].text(), ' ')) {
      if (!mark.empty()) marks.insert(mark);
    }
  }
  record.object()->set("offered", text::join(marks, " "));
  return record;
}

std::vector<std::string_view> paragraphs_of(std::string_view prose) {
  std::vector<std::string_view> paragraphs;
  while (!prose.empty()) {
    const std::size_t end = prose.find("\n\n");
    paragraphs.push_back(prose.substr(0, end));
    prose.remove_prefix(end == std::string_view::npos ? prose.size() : end + 2);
  }
  return paragraphs;
}

/// Prose cannot truly conflict: both accounts are kept. What one side has replaced goes, or each
/// step of a rebase would leave its outdated summary behind.
Value merge_summaries(const Sides& summaries) {
  const Sides texts = summaries["text"];
  const Value* const settled = texts.settled();
  if (settled != nullptr) return settled->is_null() ? Value() : json::Object{{"text", *settled}};
  const std::vector<std::string_view> base = paragraphs_of(texts.base.text());
  const std::vector<std::string_view> ours = paragraphs_of(texts.ours.text());
  const std::vector<std::string_view> theirs = paragraphs_of(texts.theirs.text());
  const std::set<std::string_view> in_base(base.begin(), base.end());
  const std::set<std::string_view> in_ours(ours.begin(), ours.end());
  const std::set<std::string_view> in_theirs(theirs.begin(), theirs.end());
  std::vector<std::string_view> kept;
  for (const std::string_view one : ours) {
    if (!in_base.contains(one) || in_theirs.contains(one)) kept.push_back(one);
  }
  for (const std::string_view one : theirs) {
    if (!in_base.contains(one) && !in_ours.contains(one)) kept.push_back(one);
  }
  const std::string merged = text::join(kept, "\n\n");
  return merged.empty() ? Value() : json::Object{{"text", merged}};
}

/// One side may drop a source's last fact, and its edge, while the other adds a fact from it.
void keep_needed_edges(Value& merged, const Sides& sides) {
  json::Array& edges = *merged.object()->find("provenance")->object()->find("edges")->array();
  std::set<std::string_view> sources;
  std::set<std::string> linked;
  for (const Value& object : merged["objects"].items()) sources.insert(object["provenance"].text());
  for (const Value& edge : edges) linked.emplace(edge.items()[0].text());
  for (const Value* const side : {&sides.ours, &sides.theirs}) {
    for (const Value& edge : (*side)["provenance"]["edges"].items()) {
      const std::string_view from = edge.items()[0].text();
      if (sources.contains(from) && linked.emplace(from).second) edges.push_back(edge);
    }
  }
}

/// One side may start a new task, and so drop a decision, while the other supersedes it.
void keep_superseded_decisions(Value& merged, const Sides& sides) {
  if (merged["decisions"].array() == nullptr) return;
  json::Array& decisions = *merged.object()->find("decisions")->array();
  auto present = entries_by_id(merged["decisions"]);
  auto known = entries_by_id(sides.ours["decisions"]);
  known.merge(entries_by_id(sides.theirs["decisions"]));
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    const std::string target(decisions[i]["supersedes"].text());
    if (known.contains(target) && present.emplace(target, Value()).second)
      decisions.push_back(known[target].items()[0]);
  }
}

/// A pin must not outlive what the other side did to its item, since the handoff will lack that.
void drop_overtaken_pins(Value& merged, const Sides& sides, std::vector<std::string>& notes) {
  constexpr std::pair<const char*, const char*> lists[] = {
      {"required_constraints", "retired_constraints"},
      {"required_objects", "retired_objects"},
      {"required_decisions", "retired_decisions"},
      {"required_unresolved", "retired_unresolved"},
      {"probes", "retired_objects"}};
  for (const Value* const side : {&sides.ours, &sides.theirs}) {
    const bool starts_task = !sides.base.is_null() && (*side)["task_id"] != sides.base["task_id"] &&
                             (*side)["task_id"] == merged["task_id"];
    for (const auto& [pins, retirements] : lists) {
      if (merged[pins].array() == nullptr) continue;
      auto own = entries_by_id((*side)[pins]);
      auto retired = entries_by_id((*side)[retirements]);
      auto retired_before = entries_by_id(sides.base[retirements]);
      const std::string_view list = pins;
      std::erase_if(*merged.object()->find(pins)->array(), [&](const Value& pin) {
        const std::string item =
            list == "probes" ? std::string(pin["object_id"].text()) : id_of(pin);
        const bool is_retired = retired[item].items().size() > retired_before[item].items().size();
        const bool ends = !item.empty() && !own.contains(id_of(pin)) &&
                          (is_retired || (starts_task && list != "required_constraints"));
        if (ends)
          notes.push_back(text::format("One side pinned {}, and the other {}. The pin is dropped.",
                                       item, is_retired ? "retired it" : "started a new task"));
        return ends;
      });
      if (merged[pins].items().empty()) merged.object()->erase(pins);
    }
  }
}

/// Two branches that each replace one decision in their own way disagree, though no id clashes.
void find_rival_decisions(Value& merged, const Sides& sides, Merger& merger) {
  auto ours = entries_by_id(sides.ours["decisions"]);
  auto theirs = entries_by_id(sides.theirs["decisions"]);
  const auto only_in = [](auto& side, const auto& other) {
    std::map<std::string, Value> by_target;
    for (const auto& [id, group] : side) {
      const std::string_view target = group.items()[0]["supersedes"].text();
      if (!target.empty() && target != id && !other.contains(id)) by_target.emplace(target, id);
    }
    return by_target;
  };
  const std::map<std::string, Value> their_targets = only_in(theirs, ours);
  for (const auto& [target, our_id] : only_in(ours, theirs)) {
    const auto rival = their_targets.find(target);
    if (rival == their_targets.end()) continue;
    const auto choice_of = [](const Value& group) { return group.items()[0]["choice"].text(); };
    const bool agree = choice_of(ours[std::string(our_id.text())]) ==
                       choice_of(theirs[std::string(rival->second.text())]);
    const bool ours_won = agree || merger.conflict(text::format("decisions[{}]", target),
                                                   {our_id, our_id, rival->second}) == our_id;
    const Value& loser = ours_won ? rival->second : our_id;
    // The loser stays listed, since no decision may vanish, and the winner supersedes it.
    for (Value& entry : *merged.object()->find("decisions")->array()) {
      if (entry["decision_id"] == (ours_won ? our_id : rival->second))
        entry.object()->set("supersedes", loser);
    }
  }
}

}  // namespace

Merged merge_handoffs(const Value& base, const Value& ours, const Value& theirs,
                      std::optional<Side> preferred) {
  const Sides sides{base, ours, theirs};
  const Sides checkpoints = sides["checkpoint"]["checkpoint_id"];
  const bool theirs_is_later = checkpoints.settled() == &checkpoints.theirs ||
                               (checkpoints.settled() == nullptr &&
                                counts_on(checkpoints.ours.text(), checkpoints.theirs.text()));
  Merger merger(preferred);
  Value merged = merger.object(
      sides, [&](const std::string& key, const Sides& values) -> std::optional<Value> {
        const Value& later = theirs_is_later ? values.theirs : values.ours;
        if (key == "checkpoint") return later;
        if (key == "summary") return merge_summaries(values);
        if (key == "provenance") return merger.object(values, nothing_special);
        for (const char* const follows :
             {"handoff_id", "producer", "consumer", "authorities", "external_receipt"}) {
          if (key == follows && values.settled() == nullptr) return later;
        }
        return std::nullopt;
      });
  keep_needed_edges(merged, sides);
  keep_superseded_decisions(merged, sides);
  find_rival_decisions(merged, sides, merger);
  merger.result.document = std::move(merged);
  return std::move(merger.result);
}

Merged merge_expectations(const Value& base, const Value& ours, const Value& theirs,
                          std::optional<Side> preferred) {
  Merger merger(preferred);
  merger.result.document = merger.object({base, ours, theirs}, nothing_special);
  drop_overtaken_pins(merger.result.document, {base, ours, theirs}, merger.result.notes);
  return std::move(merger.result);
}

Merged merge_rulebooks(const Value& base, const Value& ours, const Value& theirs,
                       std::optional<Side> preferred) {
  Merger merger(preferred);
  merger.result.document = merger.object({base, ours, theirs}, merge_offers);
  return std::move(merger.result);
}

}  // namespace babelci::author
