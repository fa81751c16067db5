#include "handoff/history/step.hpp"

#include "handoff/author/checkpoints.hpp"
#include "handoff/diff/comparison.hpp"
#include "handoff/diff/rules.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/world/world.hpp"

namespace babelci::history {
namespace {

using diffing::rule;

bool skips_checkpoints(const Checkpoint& was, const Checkpoint& is) {
  const std::string_view parent = or_empty(is.parent_checkpoint_id);
  return author::counts_on(was.checkpoint_id, parent) &&
         author::next_checkpoint(parent) == is.checkpoint_id;
}

bool is_outdated_receipt(const Handoff& before, const Handoff& after) {
  return !after.external_receipt && world::encode(before).digest() != world::encode(after).digest();
}

bool restores_pin(const Change& change, const Allowances& allowed) {
  const std::vector<PinnedConstraint>* pins = allowed.pins;
  if (pins == nullptr && allowed.retirements != nullptr)
    pins = &allowed.retirements->required_constraints;
  const PinnedConstraint* const pin = pins != nullptr ? find_id(*pins, change.item->id) : nullptr;
  return pin != nullptr && pinned_commitment(*pin) == commit_to(change.after.text()).text();
}

/// The owner makes a required fact optional by retiring it, after which it can be added again.
bool was_retired_first(const Change& change, const Allowances& allowed) {
  return allowed.retirements != nullptr &&
         find_id(allowed.retirements->retired_objects, change.item->id) != nullptr &&
         find_id(allowed.retirements->required_objects, change.item->id) == nullptr;
}

/// Only the constraints, the root and the chain of checkpoints reach across a new task.
bool outlives_task(const Change& change) {
  return (change.item && change.item->kind == ItemKind::constraint) ||
         change.part == Part::checkpoint || change.part == Part::authority_root ||
         change.rule == rule("task-identity-changed") ||
         change.rule == rule("conflict-introduced") || change.rule->verdict == DiffVerdict::safe;
}

std::vector<Change> soften(std::vector<Change> changes, const Handoff& before, const Handoff& after,
                           const Allowances& allowed) {
  if (allowed.new_task && before.task.task_id != after.task.task_id) {
    std::erase_if(changes, [](const Change& change) { return !outlives_task(change); });
  }
  for (Change& change : changes) {
    if (change.rule == rule("task-identity-changed") && allowed.new_task) {
      change.rule = gate_rule("task-started");
    } else if (change.rule->kind == ChangeKind::reworded &&
               change.item->kind == ItemKind::constraint && restores_pin(change, allowed)) {
      change.rule = gate_rule("earlier-loss-repaired");
    } else if (change.rule == rule("required-object-weakened") &&
               was_retired_first(change, allowed)) {
      change.rule = retired_form(change.rule);
    } else if (change.rule == rule("checkpoint-reparented") &&
               skips_checkpoints(before.checkpoint, after.checkpoint)) {
      change.rule = gate_rule("checkpoints-skipped");
    } else if (change.rule == rule("external-acceptance-lost") &&
               is_outdated_receipt(before, after)) {
      change.rule = gate_rule("external-acceptance-outdated");
    }
  }
  return changes;
}

}  // namespace

std::vector<Change> judge(const Handoff& before, const Handoff& after, const Allowances& allowed) {
  return soften(diff(before, after, allowed.retirements).changes, before, after, allowed);
}

std::vector<Change> judge_content(const Handoff& before, const Handoff& after,
                                  const Allowances& allowed) {
  diffing::Comparison comparison(before, after, allowed.retirements);
  diffing::compare_content(comparison);
  return soften(std::move(comparison.changes), before, after, allowed);
}

const DiffRule* retired_form(const DiffRule* loss) {
  if (loss == rule("must-constraint-removed")) return rule("must-constraint-retired");
  if (loss == rule("required-object-removed") || loss == rule("required-object-weakened"))
    return rule("required-object-retired");
  return nullptr;
}

Change of_whole_handoff(const DiffRule* broken, std::string detail) {
  return {.rule = broken,
          .subject = "handoff",
          .detail = std::move(detail),
          .before = {},
          .after = {},
          .part = Part::whole_handoff};
}

std::string topic_of(const Change& change) {
  if (change.part != Part::edges && change.part != Part::aliases) return change.subject;
  return change.subject + json::canonical(change.before.is_null() ? change.after : change.before);
}

std::size_t count_committed(const std::vector<Commit>& commits) {
  return commits.size() - (!commits.empty() && commits.back().id == working_tree ? 1 : 0);
}

DiffVerdict verdict_of(const std::vector<Event>& events) {
  DiffVerdict worst = DiffVerdict::safe;
  for (const Event& event : events) worst = std::max(worst, event.change.rule->verdict);
  return worst;
}

}  // namespace babelci::history
