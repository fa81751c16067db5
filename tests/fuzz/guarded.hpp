#pragma once

#include "guard/rules/decide.hpp"

namespace babelci::fuzz {

/// The decision, in a small project held in memory, under a contract that blocks `git push -f` and
/// writes to `ledger/`. It has been checked to be consistent and printable. Nothing is run.
guard::Decision checked_decision(const guard::Action& action);

}  // namespace babelci::fuzz
