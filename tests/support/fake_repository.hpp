#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "babelci/seal.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/history/gate.hpp"
#include "support/catch.hpp"

namespace babelci::test {

/// A history in memory. A test edits `draft`, and commits it.
class FakeRepository final : public history::Repository {
 public:
  author::Draft draft = author::start({"t"}, "agent");

  /// With no parents named, it follows the latest commit.
  void commit(const std::string& id, std::vector<std::string> parents = {}) {
    if (parents.empty() && !commits_.empty()) parents = {commits_.back().id};
    commits_.push_back({id, std::move(parents)});
    draft.handoff = must(seal(draft.handoff));
    draft.expectation = must(read_expectation(draft.expectation_document));
    drafts_[id] = draft;
  }

  void check_out(const std::string& id) { draft = drafts_.at(id); }

  history::Snapshot snapshot(const std::string& id) {
    return {id, must(version_at(id)), drafts_.at(id).expectation};
  }

  Result<std::vector<history::Commit>> commits(const std::optional<std::string>& base,
                                               const std::string& tip) override {
    const std::set<std::string> wanted = ancestors(tip);
    const std::set<std::string> known = base ? ancestors(*base) : std::set<std::string>();
    std::vector<history::Commit> range = commits_;
    std::erase_if(
        range, [&](const auto& one) { return !wanted.contains(one.id) || known.contains(one.id); });
    return range;
  }

  Result<history::Version> version_at(const std::string& id) override {
    return history::Version{std::make_shared<const Handoff>(drafts_.at(id).handoff)};
  }

  Result<Expectation> expectation_at(const std::string& id) override {
    return drafts_.at(id).expectation;
  }

  std::optional<std::string> merge_base(const std::string& a, const std::string& b) override {
    const std::set<std::string> of_a = ancestors(a);
    const std::set<std::string> of_b = ancestors(b);
    const auto latest = std::find_if(commits_.rbegin(), commits_.rend(), [&](const auto& one) {
      return of_a.contains(one.id) && of_b.contains(one.id);
    });
    return latest == commits_.rend() ? std::nullopt : std::optional(latest->id);
  }

 private:
  std::set<std::string> ancestors(const std::string& id) const {
    std::set<std::string> found{id};
    for (auto one = commits_.rbegin(); one != commits_.rend(); ++one) {
      if (found.contains(one->id)) found.insert(one->parents.begin(), one->parents.end());
    }
    return found;
  }

  std::vector<history::Commit> commits_;
  std::map<std::string, author::Draft> drafts_;
};

}  // namespace babelci::test
