#include "handoff/history/stop.hpp"

#include "handoff/author/brief.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/history/step.hpp"

namespace babelci::history {
namespace {

bool is_owners_new_task(const Handoff& before, const Handoff& after, const Expectation* owners) {
  return owners != nullptr && before.task.task_id != after.task.task_id &&
         owners->task_id == after.task.task_id;
}

std::vector<Change> losses_between(const Handoff& before, const Handoff& after,
                                   const Expectation* owners) {
  std::vector<Change> changes =
      judge(before, after, {owners, is_owners_new_task(before, after, owners)});
  std::erase_if(changes,
                [](const Change& one) { return one.rule->verdict != DiffVerdict::refuse; });
  return changes;
}

std::vector<std::string> vanished_pins(const Handoff& handoff, const Expectation& before,
                                       const Expectation* owners) {
  const Expectation now = owners != nullptr ? *owners : Expectation();
  std::vector<std::string> ids;
  // The owner's new task takes the old one's pins with it.
  if (before.task_id && before.task_id != now.task_id.value_or(handoff.task.task_id)) return ids;
  for (const Item& item : author::vanished_pins(handoff, now, before)) ids.push_back(item.id);
  return ids;
}

}  // namespace

Damage damage_at_stop(const StopFacts& facts) {
  Damage damage;
  if (facts.current) {
    damage.failures = author::problems_of(verify(*facts.current, facts.options));
  } else if (facts.is_expected) {
    damage.failures.push_back(describe(facts.current.error()));
  }
  damage.is_unreadable = !facts.current || !facts.current->violations.empty();
  if (damage.is_unreadable) return damage;

  const Handoff& handoff = facts.current->handoff;
  const Expectation* const owners = facts.options.expectation;
  if (facts.baseline != nullptr) damage.losses = losses_between(*facts.baseline, handoff, owners);
  if (facts.pins_at_baseline != nullptr)
    damage.unpinned = vanished_pins(handoff, *facts.pins_at_baseline, owners);
  if (!damage.any()) return damage;
  damage.has_broken_seal = author::refuse_broken_seal(handoff).has_value();
  author::Draft draft{handoff, owners != nullptr ? *owners : Expectation(), {}};
  damage.lacks_pinned_words = !author::restore_pins(draft).empty();
  return damage;
}

StopVerdict stop_verdict(bool needs_repair, bool follows_a_block, std::int64_t blocks_in_a_row) {
  constexpr std::int64_t most_blocks_in_a_row = 2;
  if (!needs_repair) return StopVerdict::let_go;
  return follows_a_block || blocks_in_a_row >= most_blocks_in_a_row ? StopVerdict::tell_user
                                                                    : StopVerdict::send_back;
}

bool starts_new_task(const Handoff& baseline, const Handoff& current, const Expectation* owners) {
  return is_owners_new_task(baseline, current, owners) &&
         losses_between(baseline, current, owners).empty();
}

}  // namespace babelci::history
