#include "handoff/history/log.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/try.hpp"
#include "handoff/author/item.hpp"
#include "handoff/diff/comparison.hpp"

namespace babelci::history {
namespace {

std::string_view word_for(const Change& change) {
  constexpr std::pair<std::string_view, std::string_view> by_ending[] = {
      {"-added", "added"},           {"-retired", "retired"},
      {"-weakened", "weakened"},     {"-strengthened", "strengthened"},
      {"-superseded", "superseded"}, {"-resolved", "resolved"},
      {"-reversed", "reversed"},     {"-modified", "reworded"},
      {"-started", "started"},       {"-dropped", "dropped"}};
  const std::string_view rule = change.rule->id;
  if (rule.ends_with("-removed"))
    return change.rule->verdict == DiffVerdict::refuse ? "lost" : "dropped";
  for (const auto& [ending, word] : by_ending) {
    if (rule.ends_with(ending)) return word;
  }
  return "changed";
}

/// Follows one item, and keeps the blame on the first break since it was last whole.
class Story {
 public:
  Story(const std::string& subject, const ExpectationAt& expectation_at)
      : log{subject, {}},
        item_(author::item_of_subject(subject)),
        expectation_at_(expectation_at) {}

  void add(Event event, const Step& step) {
    Change& change = event.change;
    const std::string_view rule = change.rule->id;
    if (rule.ends_with("-added")) added_in_ = step.commit.id;
    const bool retired = (rule == "must-constraint-removed" || rule == "required-object-removed") &&
                         was_retired(step.commit.id);
    if (retired)
      change.rule = &diffing::rule_named(rule.starts_with("must") ? "must-constraint-retired"
                                                                  : "required-object-retired");
    Entry entry{std::move(event), {}};
    entry.what = word_for(entry.event.change);
    if (broken_ && (retired || is_whole_in(step))) {
      forgive();
      if (entry.event.change.rule->verdict != DiffVerdict::review) entry.what = "restored";
    } else if (!broken_ && entry.event.change.rule->verdict == DiffVerdict::refuse) {
      entry.blamed = true;
      broken_ = log.entries.size();
      whole_ = step.before;
    }
    log.entries.push_back(std::move(entry));
  }

  /// The owner may retire an item after it was lost, in a commit that leaves the handoff alone.
  void close(const Commit& last) {
    if (!broken_ || !is_gone() || !was_retired(last.id)) return;
    log.entries[*broken_].what = "retired";
    forgive();
  }

  void forgive() {
    if (broken_) log.entries[*std::exchange(broken_, std::nullopt)].blamed = false;
    whole_.reset();
  }

  bool outlives_task() const { return item_ && item_->kind == author::Kind::constraint; }

  ItemLog log;

 private:
  bool is_gone() const { return log.entries.back().event.change.after.is_null(); }

  /// A retirement that was on record when the item came back was for its earlier life.
  bool was_retired(const std::string& commit) const {
    if (!item_) return false;
    const std::size_t records = times_retired(expectation_at_(commit), *item_);
    return records != 0 &&
           (!added_in_ || records > times_retired(expectation_at_(*added_in_), *item_));
  }

  bool is_whole_in(const Step& step) const {
    if (!whole_ || step.after == nullptr) return false;
    const std::vector<Change> since = judge_content(*whole_, *step.after, {});
    return std::none_of(since.begin(), since.end(), [&](const Change& change) {
      return change.subject == log.subject && change.rule->verdict == DiffVerdict::refuse;
    });
  }

  std::optional<author::Item> item_;
  const ExpectationAt& expectation_at_;
  std::optional<std::string> added_in_;
  std::optional<std::size_t> broken_;
  std::shared_ptr<const Handoff> whole_;
};

bool is_wanted(const Change& change, const std::optional<std::string>& only) {
  if (const std::optional<author::Item> item = author::item_of_subject(change.subject)) {
    return !only || *only == item->id || *only == change.subject;
  }
  if (only) return change.subject == "handoff";
  return change.rule->verdict == DiffVerdict::refuse || change.rule->id == "task-started";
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

Result<Log> make_log(Repository repository, const ExpectationAt& expectation_at,
                     const std::optional<std::string>& only) {
  repository.sanction_for = [&](const Commit& commit, const Handoff& before, const Handoff& after) {
    const std::string& task = after.task.task_id;
    return Sanction{nullptr,
                    before.task.task_id != task && expectation_at(commit.id).task_id == task};
  };
  Log log;
  std::vector<Story> stories;
  std::unordered_map<std::string, std::size_t> story_of;
  TRY(walk(repository, [&](Step step) {
    if (const auto deleted = story_of.find("handoff"); deleted != story_of.end() && step.before) {
      stories[deleted->second].forgive();
    }
    for (std::size_t i = 0; step.sanction.new_task && i < stories.size(); ++i) {
      if (!stories[i].outlives_task()) stories[i].forgive();
    }
    for (Event& event : step.events) {
      if (event.change.rule->id == "handoff-damaged") {
        log.damaged.push_back(std::move(event));
      } else if (is_wanted(event.change, only)) {
        const auto [place, is_new] = story_of.try_emplace(event.change.subject, stories.size());
        if (is_new) stories.emplace_back(place->first, expectation_at);
        stories[place->second].add(std::move(event), step);
      }
    }
  }));
  for (Story& story : stories) {
    story.close(repository.commits.back());
    log.items.push_back(std::move(story.log));
  }
  log.commits = static_cast<std::size_t>(
      std::count_if(repository.commits.begin(), repository.commits.end(),
                    [](const Commit& commit) { return !commit.id.empty(); }));
  return log;
}

}  // namespace babelci::history
