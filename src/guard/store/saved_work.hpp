#pragma once

#include "guard/rules/decision.hpp"

namespace babelci::app {

/// Carries out a decision's `saves`, under `refs/babelci/`, and notes in each how to get the work
/// back. Where that fails, the decision waits for the owner. Saves older than 14 days go.
void save_work(guard::Decision& decision);

}  // namespace babelci::app
