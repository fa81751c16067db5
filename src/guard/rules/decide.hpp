#pragma once

#include "guard/rules/decision.hpp"
#include "guard/rules/grounds.hpp"

namespace babelci::guard {

struct Terms {
  /// Names the action for `once` rules, in place of its words.
  std::string key{};

  /// Also applies the conditions inside `babelci guard run`, which are otherwise left to it.
  bool foresees = false;
  /// For a project that the call only reaches into: its other steps are not this contract's affair.
  bool only_steps_in_project = false;
};

/// Changes nothing. An Error means that the state or a watched file could not be read.
Result<Decision> decide(const Contract& contract, const Action& action, const Situation& situation,
                        const Terms& terms = {});

}  // namespace babelci::guard
