#pragma once

#include "guard/rules/authority.hpp"
#include "guard/rules/decision.hpp"
#include "guard/rules/grounds.hpp"

/// Where a project stands against its contract.
namespace babelci::guard {

struct Must {
  std::string id;
  std::string statement;
};

struct CriterionStanding {
  Criterion criterion;
  std::vector<std::pair<std::string, Freshness>> wanting;  ///< Its evidence that is not fresh.

  bool met() const { return wanting.empty() && !criterion.evidence.empty(); }
};

struct Standing {
  std::string objective;
  std::size_t rules = 0;
  std::size_t packs = 0;
  bool blocks_by_default = false;
  Version version = Version::v0_2;
  Authorization authorization = Authorization::missing;
  Footing footing = Footing::authorized;
  std::vector<Error> problems;  ///< With the file, or with an old journal.
  std::vector<Must> unenforced;
  std::vector<std::pair<std::string, Freshness>> evidence;
  std::vector<Assumption> changed_assumptions;
  std::vector<CriterionStanding> criteria;
  std::vector<Attempt> unsettled;
  Done done;
  std::vector<Approval> approvals;

  /// ALLOW when the work can be called finished.
  Verdict completion() const;
};

Result<Standing> standing_of(const Contract& contract, const std::vector<Must>& musts,
                             const Situation& situation);

}  // namespace babelci::guard
