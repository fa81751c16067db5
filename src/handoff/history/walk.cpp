#include "handoff/history/walk.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "core/base/try.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::history {
namespace {

using Shared = std::shared_ptr<const Handoff>;

class Walker {
 public:
  Walker(Repository& repository, const Walk& plan) : repository_(repository), plan_(plan) {
    for (const Commit& commit : plan.commits) rank_.emplace(commit.id, rank_.size() + 1);
  }

  Status step(const Commit& commit) {
    const Version version = TRY(repository_.version_at(commit.id));
    std::vector<std::pair<std::string, Shared>> parents;
    for (const std::string& parent : commit.parents) {
      if (Shared handoff = TRY(readable_at(parent)))
        parents.emplace_back(parent, std::move(handoff));
    }
    if (!version.handoff)
      return unreadable(commit, version, parents.empty() ? nullptr : &parents[0].first);
    const Handoff& after = *version.handoff;
    if (parents.empty()) {
      const Handoff nothing{.handoff_id = {},
                            .task = after.task,
                            .producer = {},
                            .checkpoint = after.checkpoint,
                            .provenance = {after.provenance.authority_root}};
      return report({commit, nullptr, &after, {}, {}}, "", judge_content(nothing, after, {}));
    }
    std::vector<std::vector<Change>> changes;
    changes.reserve(parents.size());
    std::vector<Allowances> all_allowed;
    all_allowed.reserve(parents.size());
    for (const auto& parent : parents) {
      all_allowed.push_back(TRY(plan_.allowances_for(commit, *parent.second, after)));
      changes.push_back(judge_content(*parent.second, after, all_allowed.back()));
    }
    std::set<std::string> reported;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      std::vector<Change> own = parents.size() == 1 ? std::move(changes[i]) : changes[i];
      for (std::size_t other = 0; other < parents.size(); ++other) {
        if (other != i) TRY(drop_inherited(own, parents[i], parents[other].first, changes[other]));
      }
      if (i > 0)
        std::erase_if(own,
                      [&](const Change& change) { return reported.contains(topic_of(change)); });
      if (parents.size() > 1) {
        for (const Change& change : own) reported.insert(topic_of(change));
      }
      TRY(report({commit, parents[i].second, &after, all_allowed[i], {}}, parents[i].first,
                 std::move(own)));
    }
    return {};
  }

 private:
  Status report(Step step, const std::string& parent, std::vector<Change> changes) {
    step.events.reserve(changes.size());
    for (Change& change : changes) {
      step.events.push_back(
          {std::move(change), step.commit, step.after->producer.agent, readable_id(parent)});
    }
    return plan_.visit(std::move(step));
  }

  /// Later commits are compared with the last readable handoff, so damage hides no loss.
  Status unreadable(const Commit& commit, const Version& version, const std::string* parent) {
    if (parent != nullptr) stand_in_[commit.id] = readable_id(*parent);
    if (parent == nullptr && !version.damage) return {};
    const Change change =
        version.damage ? of_whole_handoff(gate_rule("handoff-damaged"), describe(*version.damage))
                       : of_whole_handoff(gate_rule("handoff-removed"), "deleted");
    return plan_.visit({commit, nullptr, nullptr, {}, {{change, commit}}});
  }

  std::string readable_id(const std::string& commit) const {
    const auto stand_in = stand_in_.find(commit);
    return stand_in == stand_in_.end() ? commit : stand_in->second;
  }

  Result<Shared> readable_at(const std::string& commit) const {
    return TRY(repository_.version_at(readable_id(commit))).handoff;
  }

  /// The latest commit that both descend from.
  std::optional<std::string> common_ancestor(const std::string& a, const std::string& b) const {
    if (!plan_.is_whole_history) return repository_.merge_base(a, b);
    const auto key = [&](const std::string& id) {
      return std::pair(rank_.contains(id) ? rank_.at(id) : 0, id);
    };
    std::map<std::pair<std::size_t, std::string>, unsigned> reached_from;
    reached_from[key(a)] |= 1U;
    reached_from[key(b)] |= 2U;
    while (!reached_from.empty()) {
      const auto latest = reached_from.extract(std::prev(reached_from.end()));
      if (latest.mapped() == 3U) return latest.key().second;
      if (latest.key().first == 0) continue;
      for (const std::string& parent : plan_.commits[latest.key().first - 1].parents) {
        reached_from[key(parent)] |= latest.mapped();
      }
    }
    return std::nullopt;
  }

  /// A merge inherits a change when the result agrees with the other parent, and this parent had
  /// left the item alone since the two parted.
  Status drop_inherited(std::vector<Change>& own, const std::pair<std::string, Shared>& parent,
                        const std::string& other, const std::vector<Change>& against_other) {
    std::set<std::string> contested;
    for (const Change& change : against_other) contested.insert(topic_of(change));
    const std::optional<std::string> fork = common_ancestor(parent.first, other);
    const Shared base = fork ? TRY(readable_at(*fork)) : Shared();
    if (base) {
      for (const Change& change : judge_content(*base, *parent.second, {}))
        contested.insert(topic_of(change));
    }
    contested.erase("checkpoint");
    const bool follows_other =
        std::none_of(against_other.begin(), against_other.end(),
                     [](const Change& change) { return change.part == Part::checkpoint; });
    std::erase_if(own, [&](const Change& change) {
      if (change.part == Part::checkpoint) return follows_other;
      // With no common version, nothing shows that a loss was inherited.
      return !contested.contains(topic_of(change)) &&
             (base || change.rule->verdict == DiffVerdict::safe);
    });
    return {};
  }

  Repository& repository_;
  const Walk& plan_;
  std::unordered_map<std::string, std::size_t> rank_;
  std::unordered_map<std::string, std::string> stand_in_;
};

}  // namespace

Status walk(Repository& repository, const Walk& plan) {
  Walker walker(repository, plan);
  for (const Commit& commit : plan.commits) TRY(walker.step(commit));
  return {};
}

}  // namespace babelci::history
