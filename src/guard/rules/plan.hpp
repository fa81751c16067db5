#pragma once

#include "guard/rules/decide.hpp"

namespace babelci::guard {

/// Reads a list of actions, where a string stands for a shell command.
Result<std::vector<Action>> read_plan(const json::Value& value);

struct PlanReview {
  std::vector<Decision> steps;
  std::vector<Criterion> unreached;  ///< Those without fresh evidence after the last step.

  Verdict verdict() const;
};

/// Decides each action as if those before it had run and succeeded, and changes nothing.
Result<PlanReview> review_plan(const Contract& contract, const std::vector<Action>& actions,
                               const Situation& situation);

}  // namespace babelci::guard
