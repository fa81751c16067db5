#pragma once

#include "core/report/style.hpp"
#include "handoff/lab/lab.hpp"

namespace babelci::report {

/// One row a case.
std::string lab_table(std::span<const lab::Outcome> outcomes, const Style& style);
/// One case, with all that the checks printed.
std::string lab_story(const lab::Outcome& outcome, const Style& style);
json::Value lab_json(std::span<const lab::Outcome> outcomes);

}  // namespace babelci::report
