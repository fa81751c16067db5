#pragma once

#include "handoff/diff/rules.hpp"

namespace babelci::history {

/// The rules that `check` and `log` add to those of diff. SAFE ones are shown as notes.
// clang-format off
inline constexpr DiffRule gate_rules[] = {
    {"handoff-removed", DiffVerdict::refuse, "The handoff was deleted",
     "Everything in it is lost at once. Bring it back with `git checkout BASE -- .babel`.",
     ChangeKind::removed},
    {"pin-removed", DiffVerdict::refuse, "A pin vanished from the expectation",
     "A change cannot lower its own bar. The owner ends a pin with `babelci retire`.",
     ChangeKind::removed},
    {"pin-changed", DiffVerdict::refuse, "A pin was altered in the expectation",
     "A change cannot lower its own bar. The owner retires the old item and pins a new one."},
    {"receipt-removed", DiffVerdict::refuse, "The receipt was deleted",
     "The handoff is the same, so the receipt still applied. Restore it, or run `babelci attest`.",
     ChangeKind::removed},
    {"policy-invalid", DiffVerdict::refuse, "A policy file is faulty",
     "What it should enforce is not enforced, or everything is denied."},
    {"earlier-loss-stands", DiffVerdict::review, "An earlier loss still stands",
     "No commit was compared, so the whole history was read. Restore the item, or retire it."},
    {"repair-uncommitted", DiffVerdict::review, "Only the working tree repairs a loss",
     "HEAD would fail. Commit the repair."},
    {"project-removed", DiffVerdict::review, "A folder that had a handoff is gone",
     "Its rules end with it, or have moved to where they cannot be followed."},
    {"base-unreadable", DiffVerdict::review, "The base could not be read",
     "Nothing shows what it contained, so a loss could go unseen."},
    {"pin-retired", DiffVerdict::review, "A pin was retired",
     "This change brings the retirement, so the owner must approve it.", ChangeKind::retired},
    {"task-started", DiffVerdict::review, "A new task was started",
     "Only the constraints carry over, so the owner must approve it.", ChangeKind::started},
    {"policy-loosened", DiffVerdict::review, "A policy file was loosened",
     "It may now let through what it stopped before."},
    {"rule-broken", DiffVerdict::review, "The change breaks a rule of the guard",
     "The rulebook is against it, whoever made it. Undo it, or have the owner approve it."},
    {"note-changed", DiffVerdict::review, "A sentence behind a rule has changed",
     "The rule is enforced as before. `babelci setup` brings it up to date."},
    {"external-acceptance-outdated", DiffVerdict::review, "The new state has no receipt",
     "The old receipt could not cover it. `babelci attest` makes a new one."},
    {"checkpoints-skipped", DiffVerdict::safe, "Several handoffs in one step",
     "The ones in between were never committed, so only their net change was checked."},
    {"already-on-base", DiffVerdict::safe, "The base has this already",
     "The owner's change reached the base another way, as by a squash or a cherry-pick."},
    {"loss-restored", DiffVerdict::safe, "Something was lost, then restored",
     "It is whole again by the end."},
    {"earlier-loss-repaired", DiffVerdict::safe, "An earlier loss was repaired",
     "The item is back at the words that were pinned, or that it had before it broke."},
    {"handoff-damaged", DiffVerdict::safe, "A commit's handoff could not be read",
     "The next readable one was compared with the last readable one."},
};
// clang-format on

/// A misspelt id does not compile.
consteval const DiffRule* gate_rule(std::string_view id) {
  return diffing::find_rule(gate_rules, id);
}

}  // namespace babelci::history
