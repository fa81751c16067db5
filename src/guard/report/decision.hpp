#pragma once

#include "core/report/style.hpp"
#include "guard/rules/plan.hpp"

namespace babelci::report {

std::string verdict_text(guard::Verdict verdict, const Style& style);

/// The verdict, and for each reason its rule, its constraint and the way forward. It reads the
/// same to a person and to an agent.
std::string decision_text(const guard::Decision& decision, const Style& style = {});
/// The warnings, and where work was saved, for a call that goes ahead. "" when there is none.
std::string advice_text(const guard::Decision& decision);
json::Value decision_json(const guard::Decision& decision);

std::string plan_text(const guard::PlanReview& review, const Style& style);
json::Value plan_json(const guard::PlanReview& review);

}  // namespace babelci::report
