#include <stdexcept>

#include "babelci/diff.hpp"
#include "handoff/diff/comparison.hpp"

namespace babelci {
namespace {

constexpr DiffVerdict refuse = DiffVerdict::refuse;
constexpr DiffVerdict review = DiffVerdict::review;
constexpr DiffVerdict safe = DiffVerdict::safe;

constexpr DiffRule rule_table[] = {
    {"task-identity-changed", refuse, "The task changed",
     "What was agreed for one task does not carry over to another unasked."},
    {"authority-root-changed", refuse, "The authority root changed",
     "Every fact now rests on a different source."},
    {"must-constraint-removed", refuse, "A MUST was lost",
     "The next agent would work without a rule that binds it."},
    {"must-constraint-modified", refuse, "A MUST was reworded",
     "Nothing offline can tell a paraphrase from a loophole."},
    {"must-constraint-weakened", refuse, "A MUST became a SHOULD",
     "A rule has turned into a preference."},
    {"decision-reversed", refuse, "A decision changed silently",
     "The choice is different, and nothing says that it supersedes the old one."},
    {"decision-removed", refuse, "A decision was lost",
     "The next agent may decide the matter again, the other way."},
    {"required-object-removed", refuse, "A required fact was lost",
     "The producer said that the work cannot go on without it."},
    {"required-object-weakened", refuse, "A required fact became optional",
     "It could then be dropped in a second step."},
    {"alias-bijection-lost", refuse, "Aliases became ambiguous",
     "A name or a target now repeats, so two things may be taken for one."},
    {"conflict-introduced", refuse, "A conflict appeared",
     "One id now has two meanings, and a reader may take either."},
    {"external-acceptance-lost", refuse, "An acceptance was lost",
     "A receipt accepted the old handoff, and none accepts this one."},

    {"should-constraint-removed", review, "A SHOULD was dropped",
     "A preference may end, but someone should mean it."},
    {"should-constraint-modified", review, "A SHOULD was reworded",
     "The new words may ask for something else."},
    {"must-constraint-retired", review, "A MUST was retired",
     "The expectation records its end, which is the owner's to approve."},
    {"required-object-retired", review, "A required fact was retired",
     "The expectation records its end, which is the owner's to approve."},
    {"decision-superseded", review, "A decision was superseded",
     "The change is declared, but work may rest on the old choice."},
    {"object-removed", review, "An optional fact was dropped", "The next agent will not know it."},
    {"object-value-changed", review, "A fact changed",
     "Either the world moved or the fact was garbled, and the files cannot say which."},
    {"claim-hardened", review, "A claim grew surer",
     "Its score or basis rose while its source stayed the same, so a guess may pass for a fact."},
    {"unresolved-issue-dropped", review, "A question vanished",
     "No decision answers it, so it may only have been forgotten."},
    {"unresolved-issue-modified", review, "A question changed",
     "Its words or its urgency are different, and no digest covers those."},
    {"provenance-edge-removed", review, "A source link was removed",
     "Some fact may have lost its way to the root."},
    {"artifact-removed", review, "A file is no longer tracked", "Nothing will check it again."},
    {"checkpoint-reparented", review, "The checkpoint does not follow the old one",
     "A handoff in between is missing, or this one is a replay."},
    {"summary-rewritten", review, "The summary changed while the state did not",
     "The prose may now claim more than the state holds."},
    {"external-rejection-dropped", review, "A rejection was dropped",
     "A receipt rejected the old handoff, and nothing shows that its findings were fixed."},
    {"unclassified-change", review, "Something else changed",
     "No other rule covers it, so it is shown and not assumed harmless."},

    {"constraint-added", safe, "A constraint was added", "Every earlier rule still stands."},
    {"constraint-strengthened", safe, "A SHOULD became a MUST", "The same words now bind."},
    {"decision-added", safe, "A decision was added", "It records a new choice."},
    {"object-added", safe, "A fact was added", "Nothing that was known is lost."},
    {"object-strengthened", safe, "A fact became required", "It is now harder to lose."},
    {"unresolved-issue-added", safe, "A question was raised", "A doubt is on record."},
    {"unresolved-issue-resolved", safe, "A question was answered", "A decision supersedes it."},
    {"provenance-edge-added", safe, "A source link was added", "Every earlier chain still stands."},
    {"artifact-added", safe, "A file is now tracked", "Its digest is on record."},
    {"artifact-changed", safe, "A tracked file changed", "Changing files is what the work is for."},
    {"checkpoint-advanced", safe, "The checkpoint advanced", "It names the old one as its parent."},
    {"conflict-resolved", safe, "A conflict was settled", "The id has one meaning again."},
};

}  // namespace

std::span<const DiffRule> diff_rules() { return rule_table; }

const DiffRule& diffing::rule_named(std::string_view id) {
  for (const DiffRule& rule : rule_table) {
    if (rule.id == id) return rule;
  }
  throw std::logic_error("no diff rule " + std::string(id));
}

std::string_view name_of(DiffVerdict verdict) {
  return verdict == refuse ? "REFUSE" : verdict == review ? "REVIEW" : "SAFE";
}

}  // namespace babelci
