#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "box/trace/span_builder.hpp"

namespace babelci::box {

struct Draft {
  json::Value map;
  std::size_t good_runs = 0;
  std::size_t failed_runs = 0;  ///< Left out.
  std::size_t boxes = 0;
  std::size_t boxes_with_contracts = 0;
  std::size_t own_schemas = 0;  ///< Tools whose input has the schema that the model was given.
  std::vector<std::string> expected_errors{};  ///< As `BOX: GLOB`.
  std::set<std::string> failed_tools{};        ///< That no retry made good.
  std::size_t personal_fields = 0;
};

/// What `draft_map` needs of the spans.
trace::Wanted wanted_for_draft();

/// A first map: a box for each span name and each tool, contracts that the recorded values fit, and
/// a scenario for each kind of run. It is an Error when every run failed.
Result<Draft> draft_map(const std::vector<trace::Span>& spans);

}  // namespace babelci::box
