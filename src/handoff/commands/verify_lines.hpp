#pragma once

#include "handoff/report/verification.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {

Exit exit_of(const report::Verified& verified);

/// `verify --lines`: one handoff a line, checked on all cores and reported in input order.
Result<Exit> verify_lines(const Policy& policy, const Arguments& arguments, os::Console& console);

}  // namespace babelci::app
