#pragma once

#include "handoff/history/walk.hpp"

/// The CI gate's decisions: what a range of commits lost, and what it did to its own policy.
namespace babelci::history {

/// The expectation that a change is held to.
struct Bar {
  /// The base's, less what the change openly retires, plus the pins that it adds. Probes and
  /// trusted keys stay the base's. Its retirements are only those that the change brings.
  Expectation expectation;
  bool new_task = false;
  std::vector<Event> events;
  std::vector<PinnedConstraint> base_pins{};

  Sanction sanction() const { return {&expectation, new_task, &base_pins}; }
};

/// `base` is null when the base has no expectation, and `base_task` empty when it has no handoff.
Bar set_bar(const Expectation* base, const Expectation& head, const std::string& base_task,
            const std::string& head_task);

/// Lists what was removed from or changed in a policy file such as `.babel/intent.json`, and what
/// was added to it that allows more. `after` is null when the file is gone.
std::vector<Event> policy_changes(const std::string& file, const json::Value& before,
                                  const json::Value& after);

/// Every loss between `base` and `head` that still stands, with the step that made it, and notes
/// on those that were restored. `base` is null for a first handoff.
Result<std::vector<Event>> judge_range(const Repository& repository, const Handoff* base,
                                       const Handoff& head, const Sanction& sanction);

}  // namespace babelci::history
