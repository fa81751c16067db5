#include <set>

#include "core/base/order.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/verify/graph.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {
namespace {

void check_objects(const Handoff& handoff, const Aliases& aliases, std::vector<Finding>& findings) {
  const std::vector<std::string_view> ids = aliases.object_ids(handoff);
  for_each_group(ids, [&](std::span<const std::uint32_t> group) {
    if (group.size() == 1) return;
    std::vector<const Object*> entries;
    for (const std::uint32_t index : group) entries.push_back(&handoff.objects[index]);
    if (standing_entry(entries, aliases) != nullptr) return;
    std::set<std::string> values;
    for (const Object* const entry : entries)
      values.insert(crypto::sha256(entry->value.bytes).text());
    findings.push_back(
        {Code::duplicate_object_conflict,
         text::format("Object {} has {} different values.", ids[group.front()], values.size()),
         json::item_path("$.objects", group.back()), std::nullopt,
         json::Array(values.begin(), values.end())});
  });
}

template <class Item>
void check_ids(const std::vector<Item>& items, std::string_view path, std::string_view plural,
               std::vector<Finding>& findings) {
  const auto ids = keys_of(items, [](const Item& item) { return std::string_view(id_of(item)); });
  for_each_group(ids, [&](std::span<const std::uint32_t> group) {
    for (const std::uint32_t index : group.subspan(1)) {
      if (content_of(items[index]) == content_of(items[group.front()])) continue;
      findings.push_back({Code::duplicate_id_conflict,
                          text::format("Two different {} are both called {}.", plural, ids[index]),
                          json::item_path(path, index), std::nullopt, ids[index]});
      return;
    }
  });
}

void check_supersedes_cycles(const Handoff& handoff, std::vector<Finding>& findings) {
  Graph graph;
  std::vector<std::size_t> decision_of_edge;
  for (std::size_t i = 0; i < handoff.decisions.size(); ++i) {
    const Decision& decision = handoff.decisions[i];
    const std::string_view target = or_empty(decision.supersedes);
    // Naming its own id is how a decision revises itself, or answers the question of that id.
    if (target.empty() || target == decision.decision_id) continue;
    graph.add_edge(decision.decision_id, target);
    decision_of_edge.push_back(i);
  }
  for (const std::vector<std::uint32_t>& cycle : graph.cycles().found) {
    findings.push_back(
        {Code::decision_supersedes_cycle,
         text::format("These decisions supersede one another: {}.", graph.describe(cycle)),
         json::item_path("$.decisions", decision_of_edge[cycle.front()]) + ".supersedes"});
  }
}

void check_supersedes_targets(const Handoff& handoff, const Expectation& expectation,
                              std::vector<Finding>& findings) {
  NameIndex known = index_ids(handoff.decisions);
  for (const Question& question : handoff.unresolved) known.add(question.issue_id);
  for (const std::string& id : expectation.required_decisions) known.add(id);
  for (const std::string& id : expectation.required_unresolved) known.add(id);
  for (const Retirement& ended : expectation.retired_decisions) known.add(ended.id);
  for (const Retirement& ended : expectation.retired_unresolved) known.add(ended.id);
  for (std::size_t i = 0; i < handoff.decisions.size(); ++i) {
    const std::string_view target = or_empty(handoff.decisions[i].supersedes);
    if (target.empty() || known.contains(target)) continue;
    findings.push_back({Code::decision_supersedes_missing,
                        text::format("Decision {} supersedes {}, which nothing here knows.",
                                     handoff.decisions[i].decision_id, target),
                        json::item_path("$.decisions", i) + ".supersedes", target, nullptr});
  }
}

}  // namespace

LayerReport conflicts(const Handoff& handoff, const Expectation* expectation,
                      const Aliases& aliases) {
  std::vector<Finding> findings;
  check_objects(handoff, aliases, findings);
  check_ids(handoff.retained_constraints, "$.retained_constraints", "constraints", findings);
  check_ids(handoff.decisions, "$.decisions", "decisions", findings);
  check_ids(handoff.unresolved, "$.unresolved", "questions", findings);
  check_ids(handoff.artifacts, "$.artifacts", "artifacts", findings);
  check_supersedes_cycles(handoff, findings);
  if (expectation != nullptr) check_supersedes_targets(handoff, *expectation, findings);
  if (handoff.unresolved.empty() &&
      (expectation == nullptr || expectation->required_unresolved.empty())) {
    findings.push_back(
        {Code::silence_unattested, "No question is open, and only the producer says so."});
  }
  return conclude(Layer::conflicts, std::move(findings), LayerStatus::verified,
                  text::format("none, {} open", handoff.unresolved.size()));
}

}  // namespace babelci::layer
