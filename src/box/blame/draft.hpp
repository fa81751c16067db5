#pragma once

#include <cstddef>
#include <vector>

#include "babelci/json.hpp"
#include "box/trace/span.hpp"

namespace babelci::box {

struct Draft {
  json::Value map;
  std::size_t good_runs = 0;
  std::size_t failed_runs = 0;  ///< Left out.
  std::size_t boxes = 0;
  std::size_t boxes_with_values = 0;
  std::size_t personal_fields = 0;
};

/// A first map: a box for each span name, contracts that the recorded values fit, and a scenario
/// for each kind of run. It is an Error when every run failed.
Result<Draft> draft_map(const std::vector<trace::Span>& spans);

}  // namespace babelci::box
