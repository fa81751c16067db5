#pragma once

#include "core/report/style.hpp"
#include "handoff/lab/files.hpp"

namespace babelci::report {

/// One row a case.
std::string lab_table(std::span<const lab::CaseResult> outcomes, const Style& style);
/// One case, with all that the checks printed.
std::string lab_story(const lab::CaseResult& outcome, const Style& style);
json::Value lab_json(std::span<const lab::CaseResult> outcomes);

}  // namespace babelci::report
