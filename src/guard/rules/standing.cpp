#include "guard/rules/standing.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"

namespace babelci::guard {
namespace {

Status add_history(const Contract& contract, const Situation& situation, Standing& standing) {
  const Records records = situation.records();
  standing.unsettled = TRY(records.open_attempts());
  standing.done = TRY(records.done());
  standing.approvals = TRY(records.all_approvals());
  std::erase_if(standing.approvals, [&](const Approval& approval) {
    return approval.expires <= situation.now || approval.contract != contract.digest;
  });
  return {};
}

}  // namespace

Verdict Standing::completion() const {
  if (footing != Footing::authorized) return Verdict::block;
  bool open = !unsettled.empty() || criteria.empty();
  for (const CriterionStanding& criterion : criteria) {
    open = open || !criterion.met();
    for (const auto& wanted : criterion.wanting) {
      if (wanted.second == Freshness::failed) return Verdict::block;
    }
  }
  return open ? Verdict::revalidation_required : Verdict::allow;
}

Result<Standing> standing_of(const Contract& contract, const std::vector<Must>& musts,
                             const Situation& situation) {
  Standing standing;
  standing.objective = contract.objective;
  standing.version = contract.version;
  standing.rules = contract.rules.size();
  standing.packs = contract.packs.size();
  standing.blocks_by_default = contract.blocks_by_default;
  standing.authorization = TRY(authorization_of(contract, situation.state));
  std::set<std::string_view> enforced;
  for (const Rule& rule : contract.rules) {
    if (rule.effect == Effect::block || rule.has_conditions() || contract.blocks_by_default) {
      enforced.insert(rule.constraint);
    }
  }
  for (const Must& must : musts) {
    if (!enforced.contains(must.id)) standing.unenforced.push_back(must);
  }
  for (const Evidence& evidence : contract.evidence) {
    standing.evidence.emplace_back(evidence.id, TRY(freshness_of(evidence, situation)));
  }
  for (const Assumption& assumption : contract.assumptions) {
    const bool holds = TRY(still_holds(assumption, situation));
    if (!holds) standing.changed_assumptions.push_back(assumption);
  }
  const std::map<std::string, Freshness> freshness(standing.evidence.begin(),
                                                   standing.evidence.end());
  for (const Criterion& criterion : contract.acceptance) {
    CriterionStanding& entry = standing.criteria.emplace_back(CriterionStanding{criterion, {}});
    for (const std::string& id : criterion.evidence) {
      if (freshness.at(id) != Freshness::fresh) entry.wanting.emplace_back(id, freshness.at(id));
    }
  }
  TRY(add_history(contract, situation, standing));
  return standing;
}

}  // namespace babelci::guard
