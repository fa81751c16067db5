#include "history/log.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "author/item.hpp"
#include "base/try.hpp"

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
  void add(Event event) {
    Entry entry{std::move(event), {}};
    const Change& change = entry.event.change;
    entry.what = word_for(change);
    if (broken_ && mends(change)) {
      log.entries[*std::exchange(broken_, std::nullopt)].blamed = false;
      if (change.rule->verdict != DiffVerdict::review) entry.what = "restored";
    } else if (!broken_ && change.rule->verdict == DiffVerdict::refuse) {
      entry.blamed = true;
      broken_ = log.entries.size();
    }
    log.entries.push_back(std::move(entry));
  }

  /// For a break that no change of this item's own ends.
  void forgive() {
    if (broken_) log.entries[*std::exchange(broken_, std::nullopt)].blamed = false;
  }

  ItemLog log;

 private:
  bool mends(const Change& change) const {
    const Change& loss = log.entries[*broken_].event.change;
    if (change.rule->id.ends_with("-retired") || change.rule->id == "decision-superseded")
      return true;
    if (loss.rule->id == "conflict-introduced") return change.rule->id == "conflict-resolved";
    // A fact may come back with a newer value, but a rule only in its own words.
    return loss.rule->id == "required-object-removed" ? change.rule->id == "object-added"
                                                      : change.after == loss.before;
  }

  std::optional<std::size_t> broken_;
};

}  // namespace

bool Log::has_loss() const {
  return std::any_of(items.begin(), items.end(), [](const ItemLog& item) {
    return std::any_of(item.entries.begin(), item.entries.end(),
                       [](const Entry& entry) { return entry.blamed; });
  });
}

Result<Log> make_log(const Repository& repository, const std::optional<std::string>& only) {
  Log log;
  std::vector<Story> stories;
  std::unordered_map<std::string, std::size_t> story_of;
  TRY(walk(repository, [&](Step step) {
    if (const auto deleted = story_of.find("handoff");
        deleted != story_of.end() && step.before != nullptr) {
      stories[deleted->second].forgive();
    }
    for (Event& event : step.events) {
      const std::string& subject = event.change.subject;
      const std::optional<author::Item> item = author::item_of_subject(subject);
      if (event.change.rule->id == "handoff-damaged") {
        log.damaged.push_back(std::move(event));
        continue;
      }
      const bool is_major = event.change.rule->verdict == DiffVerdict::refuse ||
                            event.change.rule->id == "task-started";
      if (item ? only && *only != item->id && *only != subject
               : !is_major || (only && subject != "handoff"))
        continue;
      const auto [place, is_new] = story_of.try_emplace(subject, stories.size());
      if (is_new) stories.emplace_back().log.subject = subject;
      stories[place->second].add(std::move(event));
    }
  }));
  for (Story& story : stories) log.items.push_back(std::move(story.log));
  log.commits = static_cast<std::size_t>(
      std::count_if(repository.commits.begin(), repository.commits.end(),
                    [](const Commit& commit) { return !commit.id.empty(); }));
  return log;
}

}  // namespace babelci::history
