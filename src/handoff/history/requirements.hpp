#pragma once

#include <string>
#include <vector>

#include "handoff/history/step.hpp"

namespace babelci::history {

/// What a change must meet. It comes from the base, so that a change cannot lower it.
struct Requirements {
  /// The base's, less what the change openly retires, plus the pins that it adds. Probes and
  /// trusted keys stay the base's. Its retirements are only those that the change brings.
  Expectation expectation;
  bool new_task = false;
  std::vector<Event> events;  ///< What the change did to the expectation.
  std::vector<PinnedConstraint> base_pins{};

  Allowances allowed() const { return {&expectation, new_task, &base_pins}; }
};

/// `base` is null when the base has no expectation, and `base_task` empty when it has no handoff.
Requirements requirements_between(const Expectation* base, const Expectation& head,
                                  const std::string& base_task, const std::string& head_task);

}  // namespace babelci::history
