#include "handoff/history/step.hpp"

#include "handoff/author/checkpoints.hpp"
#include "handoff/author/item.hpp"
#include "handoff/diff/comparison.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/world/world.hpp"

namespace babelci::history {
namespace {

bool skips_checkpoints(const Checkpoint& was, const Checkpoint& is) {
  const std::string_view parent = or_empty(is.parent_checkpoint_id);
  return author::counts_on(was.checkpoint_id, parent) &&
         author::next_checkpoint(parent) == is.checkpoint_id;
}

bool is_outdated_receipt(const Handoff& before, const Handoff& after) {
  return !after.external_receipt && world::encode(before).digest() != world::encode(after).digest();
}

bool restores_pin(const Change& change, const Sanction& sanction) {
  const std::vector<PinnedConstraint>* pins = sanction.pins;
  if (pins == nullptr && sanction.retirements != nullptr)
    pins = &sanction.retirements->required_constraints;
  const PinnedConstraint* const pin =
      pins != nullptr ? find_id(*pins, author::item_of_subject(change.subject)->id) : nullptr;
  return pin != nullptr && pinned_commitment(*pin) == commit_to(change.after.text()).text();
}

/// Only the constraints, the root and the chain of checkpoints reach across a new task.
bool outlives_task(const Change& change) {
  return change.subject.starts_with("retained_constraints[") || change.subject == "checkpoint" ||
         change.subject == "provenance.authority_root" ||
         change.rule->id == "task-identity-changed" || change.rule->id == "conflict-introduced" ||
         change.rule->verdict == DiffVerdict::safe;
}

std::vector<Change> soften(std::vector<Change> changes, const Handoff& before, const Handoff& after,
                           const Sanction& sanction) {
  if (sanction.new_task && before.task.task_id != after.task.task_id) {
    std::erase_if(changes, [](const Change& change) { return !outlives_task(change); });
  }
  for (Change& change : changes) {
    const std::string_view rule = change.rule->id;
    if (rule == "task-identity-changed" && sanction.new_task) {
      change.rule = gate_rule("task-started");
    } else if (rule.ends_with("-constraint-modified") && restores_pin(change, sanction)) {
      change.rule = gate_rule("earlier-loss-repaired");
    } else if (rule == "checkpoint-reparented" &&
               skips_checkpoints(before.checkpoint, after.checkpoint)) {
      change.rule = gate_rule("checkpoints-skipped");
    } else if (rule == "external-acceptance-lost" && is_outdated_receipt(before, after)) {
      change.rule = gate_rule("external-acceptance-outdated");
    }
  }
  return changes;
}

}  // namespace

std::vector<Change> judge(const Handoff& before, const Handoff& after, const Sanction& sanction) {
  return soften(diff(before, after, sanction.retirements).changes, before, after, sanction);
}

std::vector<Change> judge_content(const Handoff& before, const Handoff& after,
                                  const Sanction& sanction) {
  diffing::Comparison comparison(before, after, sanction.retirements);
  diffing::compare_content(comparison);
  return soften(std::move(comparison.changes), before, after, sanction);
}

std::string topic_of(const Change& change) {
  if (change.subject != "provenance.edges" && change.subject != "aliases") return change.subject;
  return change.subject + json::canonical(change.before.is_null() ? change.after : change.before);
}

DiffVerdict verdict_of(const std::vector<Event>& events) {
  DiffVerdict worst = DiffVerdict::safe;
  for (const Event& event : events) worst = std::max(worst, event.change.rule->verdict);
  return worst;
}

}  // namespace babelci::history
