#include "handoff/history/log.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/base/try.hpp"
#include "handoff/history/retirements.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/history/walk.hpp"
#include "handoff/model/items.hpp"

namespace babelci::history {
namespace {

std::string_view word_for(const DiffRule& rule) {
  // By ChangeKind.
  constexpr std::string_view words[] = {"changed",  "added",    "dropped",      "dropped",
                                        "reworded", "weakened", "strengthened", "superseded",
                                        "reversed", "resolved", "retired",      "started"};
  if (rule.kind == ChangeKind::removed && rule.verdict == DiffVerdict::refuse) return "lost";
  return words[static_cast<std::size_t>(rule.kind)];
}

/// What many items ask of one commit, worked out once.
class Lookups {
 public:
  explicit Lookups(Repository& repository) : retirements(repository) {}

  RetirementCounts retirements;

  /// Whether the step's handoff has the subject as `whole` had it.
  bool is_whole_again(const std::string& subject, const std::shared_ptr<const Handoff>& whole,
                      const Step& step) {
    if (!whole || step.after == nullptr) return false;
    if (std::exchange(compared_in_, step.commit.id) != step.commit.id) broken_since_.clear();
    auto [broken, is_new] = broken_since_.try_emplace(whole);
    if (is_new) {
      for (Change& change : judge_content(*whole, *step.after, {})) {
        if (change.rule->verdict == DiffVerdict::refuse)
          broken->second.insert(std::move(change.subject));
      }
    }
    return !broken->second.contains(subject);
  }

 private:
  std::string compared_in_;
  std::map<std::shared_ptr<const Handoff>, std::unordered_set<std::string>> broken_since_;
};

/// Follows one item, and keeps the blame on the first break since it was last whole.
class ItemTracker {
 public:
  ItemTracker(const Change& first, Lookups& lookups)
      : log{first.subject, first.item, {}}, lookups_(lookups) {}

  Status add(Event event, const Step& step) {
    const DiffRule*& rule = event.change.rule;
    if (rule->kind == ChangeKind::added || rule == diffing::rule("object-strengthened"))
      added_in_ = step.commit.id;
    const DiffRule* const as_retired = retired_form(rule);
    const bool retired = as_retired != nullptr && TRY(was_retired(step.commit.id));
    if (retired) rule = as_retired;
    const DiffVerdict verdict = rule->verdict;
    const std::string_view what = word_for(*rule);
    Entry entry{std::move(event), what};
    if (broken_ && (retired || lookups_.is_whole_again(log.subject, whole_, step))) {
      forgive();
      if (verdict != DiffVerdict::review) entry.what = "restored";
    } else if (!broken_ && verdict == DiffVerdict::refuse) {
      entry.blamed = true;
      broken_ = log.entries.size();
      whole_ = step.before;
    }
    log.entries.push_back(std::move(entry));
    return {};
  }

  /// The owner may retire an item after it was lost, in a commit that leaves the handoff alone.
  Status close(const std::string& tip) {
    if (!broken_ || !is_gone() || !TRY(was_retired(tip))) return {};
    log.entries[*broken_].what = "retired";
    forgive();
    return {};
  }

  void forgive() {
    if (broken_) log.entries[*broken_].blamed = false;
    broken_.reset();
    whole_.reset();
  }

  bool outlives_task() const { return log.item && log.item->kind == ItemKind::constraint; }

  ItemLog log;

 private:
  bool is_gone() const { return log.entries.back().event.change.after.is_null(); }

  /// A retirement that was on record when the item came back was for its earlier life.
  Result<bool> was_retired(const std::string& commit) const {
    if (!log.item) return false;
    const std::size_t records = TRY(lookups_.retirements.at(commit, log.subject));
    if (records == 0 || !added_in_) return records != 0;
    return records > TRY(lookups_.retirements.at(*added_in_, log.subject));
  }

  Lookups& lookups_;
  std::optional<std::string> added_in_;
  std::optional<std::size_t> broken_;
  std::shared_ptr<const Handoff> whole_;
};

bool is_wanted(const Change& change, const std::optional<std::string>& only) {
  if (change.item) return !only || *only == change.item->id || *only == change.subject;
  if (only) return change.part == Part::whole_handoff;
  return change.rule->verdict == DiffVerdict::refuse || change.rule->kind == ChangeKind::started;
}

}  // namespace

const Entry* ItemLog::blamed() const {
  const auto found =
      std::find_if(entries.begin(), entries.end(), [](const Entry& entry) { return entry.blamed; });
  return found == entries.end() ? nullptr : &*found;
}

bool Log::has_loss() const {
  return std::any_of(items.begin(), items.end(),
                     [](const ItemLog& item) { return item.blamed() != nullptr; });
}

Result<Log> make_log(Repository& repository, const std::string& tip,
                     const std::optional<std::string>& only) {
  const auto allowances_for = [&](const Commit& commit, const Handoff& before,
                                  const Handoff& after) -> Result<Allowances> {
    const std::string& task = after.task.task_id;
    if (before.task.task_id == task) return Allowances();
    const Expectation owners = TRY(repository.expectation_at(commit.id));
    return Allowances{.new_task = owners.task_id == task};
  };

  Log log;
  Lookups lookups(repository);
  std::vector<ItemTracker> trackers;
  std::unordered_map<std::string, std::size_t> tracker_of;
  const auto visit = [&](Step step) -> Status {
    if (const auto deleted = tracker_of.find("handoff"); deleted != tracker_of.end() && step.before)
      trackers[deleted->second].forgive();
    for (std::size_t i = 0; step.allowed.new_task && i < trackers.size(); ++i) {
      if (!trackers[i].outlives_task()) trackers[i].forgive();
    }
    for (Event& event : step.events) {
      if (event.change.rule == gate_rule("handoff-damaged")) {
        log.damaged.push_back(std::move(event));
      } else if (is_wanted(event.change, only)) {
        const auto [place, is_new] = tracker_of.try_emplace(event.change.subject, trackers.size());
        if (is_new) trackers.emplace_back(event.change, lookups);
        TRY(trackers[place->second].add(std::move(event), step));
      }
    }
    return {};
  };
  const std::vector<Commit> commits = TRY(repository.commits(std::nullopt, tip));
  TRY(walk(repository, {commits, true, allowances_for, visit}));

  for (ItemTracker& tracker : trackers) {
    TRY(tracker.close(tip));
    log.items.push_back(std::move(tracker.log));
  }
  log.commits = count_committed(commits);
  return log;
}

}  // namespace babelci::history
