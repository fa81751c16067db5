#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/diff.hpp"
#include "handoff/history/repository.hpp"

namespace babelci::history {

/// A change, and who made it.
struct Event {
  Change change;
  std::optional<Commit> commit{};  ///< Empty when no one step is to blame.
  std::string agent{};
  std::string held_in{};                     ///< The commit whose handoff it was compared with.
  std::string file = ".babel/handoff.json";  ///< From the project's root.
  Position position{};                       ///< In any file but the handoff, if it is known.
};

/// What the owner has allowed.
struct Allowances {
  const Expectation* retirements = nullptr;
  /// Whether a change of task is the owner's `next --new-task`.
  bool new_task = false;
  /// Going back to these words is a repair. By default they are the pins of `retirements`.
  const std::vector<PinnedConstraint>* pins = nullptr;
};

/// A diff as the gate judges it, which lets honest work through: several `next`s in one step are a
/// note, a receipt that an edit outdated is REVIEW, and so is the owner's new task.
std::vector<Change> judge(const Handoff& before, const Handoff& after, const Allowances& allowed);

/// As judge, without the summary: it takes no digests unless a receipt went missing.
std::vector<Change> judge_content(const Handoff& before, const Handoff& after,
                                  const Allowances& allowed);

/// The rule for the same loss once the owner has retired the item, or null.
const DiffRule* retired_form(const DiffRule* loss);

Change of_whole_handoff(const DiffRule* broken, std::string detail);

/// Tells changes apart by what they are about, so that they can be matched across diffs.
std::string topic_of(const Change& change);

/// How many of them are not the working tree.
std::size_t count_committed(const std::vector<Commit>& commits);

DiffVerdict verdict_of(const std::vector<Event>& events);

}  // namespace babelci::history
