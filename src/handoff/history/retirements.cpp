#include "handoff/history/retirements.hpp"

#include "core/base/try.hpp"
#include "handoff/model/items.hpp"

namespace babelci::history {

Counts count_retirements(const Expectation& expectation) {
  Counts counts;
  for (const ItemKind kind : item_kinds) {
    for (const Retirement& one : retirements_of(expectation, kind))
      ++counts[Item{kind, one.id}.subject()];
  }
  return counts;
}

Result<std::size_t> RetirementCounts::at(const std::string& commit, const std::string& subject) {
  auto known = by_commit_.find(commit);
  if (known == by_commit_.end()) {
    Counts counts = count_retirements(TRY(repository_.expectation_at(commit)));
    known = by_commit_.emplace(commit, std::move(counts)).first;
  }
  const auto found = known->second.find(subject);
  return found == known->second.end() ? 0 : found->second;
}

}  // namespace babelci::history
