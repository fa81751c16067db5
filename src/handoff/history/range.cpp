#include <map>
#include <set>

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/history/range.hpp"
#include "handoff/history/retirements.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/history/walk.hpp"
#include "handoff/model/items.hpp"

namespace babelci::history {
namespace {

bool is_safe(const Change& change) { return change.rule->verdict == DiffVerdict::safe; }

bool rewrites(const Change& change) {
  return change.rule->kind == ChangeKind::reworded ||
         change.rule == diffing::rule("object-value-changed");
}

class StandingLosses {
 public:
  StandingLosses(Repository& repository, const Range& range)
      : range_(range),
        retirements_(repository),
        on_base_(count_retirements(range.base_expectation)) {}

  /// A step's loss counts as far as the last handoff still has it.
  Status weigh(Step step) {
    std::optional<Standing> standing;
    for (Event& event : step.events) {
      Change& change = event.change;
      if (change.part == Part::checkpoint || change.rule == gate_rule("handoff-damaged")) {
        if (change.rule != diffing::rule("checkpoint-advanced")) events.push_back(std::move(event));
        continue;
      }
      const std::string topic = topic_of(change);
      if (is_safe(change) || is_repair(change, topic)) continue;
      if (TRY(is_already_on_base(event, step))) {
        change.rule = gate_rule("already-on-base");
        add(std::move(event));
        continue;
      }
      if (!standing) standing = standing_since(step);
      const auto [first, last] = standing->equal_range(topic);
      for (auto net = first; net != last; ++net) {
        // What is worse than this step's own change is a later step's, and is charged there.
        if (net->second.rule->verdict > change.rule->verdict) continue;
        add({net->second, event.commit, event.agent, event.held_in});
      }
      if (first != last) continue;
      if (change.rule->verdict == DiffVerdict::refuse || rewrites(change)) {
        undone_.emplace(topic, change.before);
      }
      change.detail = std::string(change.rule->id) + ", since undone";
      change.rule = gate_rule("loss-restored");
      add(std::move(event));
    }
    return {};
  }

  /// Keeps one event for each thing that happened to a topic: the earliest.
  void add(Event event) {
    const Change& change = event.change;
    const std::string_view field =
        change.rule == diffing::rule("unclassified-change") ? change.detail : std::string_view();
    if (seen_.insert(text::format("{}\n{}\n{}", change.rule->id, field, topic_of(change))).second) {
      events.push_back(std::move(event));
    }
  }

  std::vector<Event> events;

 private:
  using Standing = std::multimap<std::string, Change>;

  /// A squash or a cherry-pick brings the owner's record to the base, but not the commit.
  Result<bool> is_already_on_base(const Event& event, const Step& step) {
    const Change& change = event.change;
    if (range_.base == nullptr) return false;
    if (change.rule->kind == ChangeKind::started)
      return step.after->task.task_id == range_.base->task.task_id;
    const auto records = on_base_.find(change.subject);
    if (!change.item || !change.after.is_null() || records == on_base_.end()) return false;
    return records->second > TRY(retirements_.at(event.held_in, change.subject));
  }

  Standing standing_since(const Step& step) const {
    Standing standing;
    if (!step.before) return standing;
    Allowances allowed = step.allowed;
    allowed.new_task =
        allowed.new_task || range_.head_expectation.task_id == range_.head.task.task_id;
    for (Change& change : judge_content(*step.before, range_.head, allowed)) {
      if (!is_safe(change)) standing.emplace(topic_of(change), std::move(change));
    }
    return standing;
  }

  /// Going back to the words that held is no new loss, though it too rewords the item.
  bool is_repair(const Change& change, const std::string& topic) {
    const auto undone = undone_.find(topic);
    if (undone == undone_.end() || change.before.is_null()) return false;
    const bool repairs = change.after == undone->second;
    if (repairs) undone_.erase(undone);
    // A second rewording on the way back is part of the same detour.
    return repairs || (!change.after.is_null() && change.rule->kind != ChangeKind::weakened);
  }

  const Range& range_;
  RetirementCounts retirements_;
  Counts on_base_;

  std::set<std::string> seen_;
  std::map<std::string, json::Value> undone_;
};

}  // namespace

Result<std::vector<Event>> judge_range(Repository& repository, const Range& range,
                                       const Requirements& required) {
  const auto allowances_for = [&](const Commit& commit, const Handoff& before,
                                  const Handoff& after) -> Result<Allowances> {
    Allowances allowed = required.allowed();
    // A merge also brings in what the owner retired on the base.
    if (commit.parents.size() > 1) allowed.retirements = &range.head_expectation;
    const std::string& task = after.task.task_id;
    if (allowed.new_task || before.task.task_id == task) return allowed;
    allowed.new_task = range.head_expectation.task_id == task ||
                       TRY(repository.expectation_at(commit.id)).task_id == task;
    return allowed;
  };
  StandingLosses losses(repository, range);
  TRY(walk(repository, {range.commits, false, allowances_for,
                        [&](Step step) { return losses.weigh(std::move(step)); }}));
  if (range.base == nullptr) return std::move(losses.events);
  for (Change& change : judge(*range.base, range.head, required.allowed())) {
    // The steps have already said whether the checkpoints connect.
    if (change.part != Part::checkpoint || change.rule == diffing::rule("checkpoint-advanced"))
      losses.add({std::move(change)});
  }
  return std::move(losses.events);
}

}  // namespace babelci::history
