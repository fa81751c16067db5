#include "guard/rules/standing.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"

namespace babelci::guard {
namespace {

Attempt attempt_of(const json::Value& record) {
  return {std::string(record["action"].text()),
          std::string(record["rule"].text()),
          std::string(record["summary"].text()),
          std::string(record["status"].text()),
          integer_of(record["at"]),
          is_true(record["decides_exit"])};
}

Status add_history(const Contract& contract, const Situation& situation, Standing& standing) {
  for (const json::Member& open : TRY(situation.state.scan("open/"))) {
    standing.unsettled.push_back(attempt_of(open.value));
  }
  const json::Value done = TRY(situation.state.get("done"));
  standing.done_count = static_cast<std::size_t>(integer_of(done["count"]));
  for (const json::Value& record : done["latest"].items()) {
    standing.done.push_back(attempt_of(record));
  }
  for (const json::Member& rule : TRY(situation.state.scan("approvals/"))) {
    for (const json::Value& approval : rule.value.items()) {
      if (integer_of(approval["expires"]) > situation.now &&
          approval["contract"].text() == contract.digest) {
        standing.approvals.push_back(approval);
      }
    }
  }
  return {};
}

}  // namespace

Verdict Standing::completion() const {
  if (authorization != Authorization::current) return Verdict::block;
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
  standing.rules = contract.rules.size();
  standing.blocks_by_default = contract.blocks_by_default;
  standing.authorization = TRY(authorization_of(contract, situation.state));
  std::set<std::string_view> enforced;
  for (const Rule& rule : contract.rules) {
    if (rule.blocks || rule.has_conditions() || contract.blocks_by_default) {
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
