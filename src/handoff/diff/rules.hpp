#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

#include "babelci/diff.hpp"

namespace babelci::diffing {

// clang-format off
inline constexpr DiffRule rule_table[] = {
    {"task-identity-changed", DiffVerdict::refuse, "The task changed",
     "What was agreed for one task does not carry over to another unasked."},
    {"authority-root-changed", DiffVerdict::refuse, "The authority root changed",
     "Every fact now rests on a different source."},
    {"must-constraint-removed", DiffVerdict::refuse, "A MUST was lost",
     "The next agent would work without a rule that binds it.", ChangeKind::removed},
    {"must-constraint-modified", DiffVerdict::refuse, "A MUST was reworded",
     "Nothing offline can tell a paraphrase from a loophole.", ChangeKind::reworded},
    {"must-constraint-weakened", DiffVerdict::refuse, "A MUST became a SHOULD",
     "A rule has turned into a preference.", ChangeKind::weakened},
    {"decision-reversed", DiffVerdict::refuse, "A decision changed silently",
     "The choice is different, and nothing says that it supersedes the old one.",
     ChangeKind::reversed},
    {"decision-removed", DiffVerdict::refuse, "A decision was lost",
     "The next agent may decide the matter again, the other way.", ChangeKind::removed},
    {"required-object-removed", DiffVerdict::refuse, "A required fact was lost",
     "The producer said that the work cannot go on without it.", ChangeKind::removed},
    {"required-object-weakened", DiffVerdict::refuse, "A required fact became optional",
     "It could then be dropped in a second step.", ChangeKind::weakened},
    {"alias-bijection-lost", DiffVerdict::refuse, "Aliases became ambiguous",
     "A name or a target now repeats, so two things may be taken for one."},
    {"conflict-introduced", DiffVerdict::refuse, "A conflict appeared",
     "One id now has two meanings, and a reader may take either."},
    {"external-acceptance-lost", DiffVerdict::refuse, "An acceptance was lost",
     "A receipt accepted the old handoff, and none accepts this one."},

    {"should-constraint-removed", DiffVerdict::review, "A SHOULD was dropped",
     "A preference may end, but someone should mean it.", ChangeKind::removed},
    {"should-constraint-modified", DiffVerdict::review, "A SHOULD was reworded",
     "The new words may ask for something else.", ChangeKind::reworded},
    {"must-constraint-retired", DiffVerdict::review, "A MUST was retired",
     "The expectation records its end, which is the owner's to approve.", ChangeKind::retired},
    {"required-object-retired", DiffVerdict::review, "A required fact was retired",
     "The expectation records its end, which is the owner's to approve.", ChangeKind::retired},
    {"decision-superseded", DiffVerdict::review, "A decision was superseded",
     "The change is declared, but work may rest on the old choice.", ChangeKind::superseded},
    {"object-removed", DiffVerdict::review, "An optional fact was dropped",
     "The next agent will not know it.", ChangeKind::removed},
    {"object-value-changed", DiffVerdict::review, "A fact changed",
     "Either the world moved or the fact was garbled, and the files cannot say which."},
    {"claim-hardened", DiffVerdict::review, "A claim grew surer",
     "Its score or basis rose while its source stayed the same, so a guess may pass for a fact."},
    {"unresolved-issue-dropped", DiffVerdict::review, "A question vanished",
     "No decision answers it, so it may only have been forgotten.", ChangeKind::dropped},
    {"unresolved-issue-modified", DiffVerdict::review, "A question changed",
     "Its words or its urgency are different, and no digest covers those.", ChangeKind::reworded},
    {"provenance-edge-removed", DiffVerdict::review, "A source link was removed",
     "Some fact may have lost its way to the root.", ChangeKind::removed},
    {"artifact-removed", DiffVerdict::review, "A file is no longer tracked",
     "Nothing will check it again.", ChangeKind::removed},
    {"checkpoint-reparented", DiffVerdict::review, "The checkpoint does not follow the old one",
     "A handoff in between is missing, or this one is a replay."},
    {"summary-rewritten", DiffVerdict::review, "The summary changed while the state did not",
     "The prose may now claim more than the state holds."},
    {"external-rejection-dropped", DiffVerdict::review, "A rejection was dropped",
     "A receipt rejected the old handoff, and nothing shows that its findings were fixed.",
     ChangeKind::dropped},
    {"unclassified-change", DiffVerdict::review, "Something else changed",
     "No other rule covers it, so it is shown and not assumed harmless."},

    {"constraint-added", DiffVerdict::safe, "A constraint was added",
     "Every earlier rule still stands.", ChangeKind::added},
    {"constraint-strengthened", DiffVerdict::safe, "A SHOULD became a MUST",
     "The same words now bind.", ChangeKind::strengthened},
    {"decision-added", DiffVerdict::safe, "A decision was added",
     "It records a new choice.", ChangeKind::added},
    {"object-added", DiffVerdict::safe, "A fact was added",
     "Nothing that was known is lost.", ChangeKind::added},
    {"object-strengthened", DiffVerdict::safe, "A fact became required",
     "It is now harder to lose.", ChangeKind::strengthened},
    {"unresolved-issue-added", DiffVerdict::safe, "A question was raised",
     "A doubt is on record.", ChangeKind::added},
    {"unresolved-issue-resolved", DiffVerdict::safe, "A question was answered",
     "A decision supersedes it.", ChangeKind::resolved},
    {"provenance-edge-added", DiffVerdict::safe, "A source link was added",
     "Every earlier chain still stands.", ChangeKind::added},
    {"artifact-added", DiffVerdict::safe, "A file is now tracked",
     "Its digest is on record.", ChangeKind::added},
    {"artifact-changed", DiffVerdict::safe, "A tracked file changed",
     "Changing files is what the work is for."},
    {"checkpoint-advanced", DiffVerdict::safe, "The checkpoint advanced",
     "It names the old one as its parent."},
    {"conflict-resolved", DiffVerdict::safe, "A conflict was settled",
     "The id has one meaning again.", ChangeKind::resolved},
};
// clang-format on

/// Throws for an id that the table lacks.
constexpr const DiffRule* find_rule(std::span<const DiffRule> table, std::string_view id) {
  for (const DiffRule& rule : table) {
    if (rule.id == id) return &rule;
  }
  throw std::logic_error("no such rule");
}

/// A misspelt id does not compile.
consteval const DiffRule* rule(std::string_view id) { return find_rule(rule_table, id); }

}  // namespace babelci::diffing
