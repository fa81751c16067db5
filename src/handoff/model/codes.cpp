#include "babelci/finding.hpp"

namespace babelci {
namespace {

constexpr Severity fail = Severity::fail;
constexpr Severity note = Severity::note;

constexpr LayerInfo layer_table[] = {
    {Layer::structure, "structure",
     "The document follows handoff format 0.1: every key, type and length.",
     "That anything in it is true."},
    {Layer::identity, "identity",
     "The task, producer and consumer are those that the expectation names, if it names any.",
     "Who really wrote the file: these are names, not signatures."},
    {Layer::checkpoint, "checkpoint",
     "The state is as it was when it was sealed, and follows the expected parent, if there is one.",
     "That nobody edited it and sealed it again: anyone can seal."},
    {Layer::provenance, "provenance",
     "Every object has a chain of sources to the authority root, with no gap, cycle or "
     "collapsed alias.",
     "That a source exists, or says what the object claims."},
    {Layer::retained_constraints, "retained constraints",
     "Whatever the expectation pins is still here, word for word, and the summary was sealed "
     "against this state.",
     "That an agent obeyed a rule, that an unpinned rule survived, or that the summary is fair."},
    {Layer::conflicts, "conflicts",
     "No id has two meanings, and no decisions supersede one another in a circle.",
     "That two differently named statements do not contradict each other."},
    {Layer::authority_agreement, "authority agreement",
     "Two independent encoders, and each authority that the handoff declares, read the same world "
     "from it.",
     "That this world is the real one: all of them read the same document."},
    {Layer::external_truth, "external truth",
     "A receipt from outside the handoff accepts this very world.",
     "Anything that the receipt did not compare. An unsigned receipt is only its author's word."},
};

constexpr CodeInfo code_table[] = {
    {Code::contract_version_mismatch, "CONTRACT_VERSION_MISMATCH", fail,
     "The document does not declare handoff format 0.1.",
     "If this is a draft, `babelci seal` adds the version."},
    {Code::schema_violation, "SCHEMA_VIOLATION", fail,
     "A key is missing or unknown, or a value has the wrong type or length.",
     "`babelci schema` prints the format."},
    {Code::malformed_digest, "MALFORMED_DIGEST", fail,
     "A digest is not `sha256:` and 64 lowercase hex digits.",
     "`babelci seal` computes the state digest and the summary's commitment."},
    {Code::task_identity_mismatch, "TASK_IDENTITY_MISMATCH", fail,
     "The task is not the expected one.",
     "Use the right handoff. The owner starts another task with `babelci next --new-task`."},
    {Code::producer_identity_mismatch, "PRODUCER_IDENTITY_MISMATCH", fail,
     "The producer is not the expected one.",
     "Use the handoff that the expected agent wrote, or have the owner run `babelci retire "
     "producer`."},
    {Code::consumer_identity_mismatch, "CONSUMER_IDENTITY_MISMATCH", fail,
     "The consumer is not the expected one.",
     "Use the handoff meant for that agent, or have the owner run `babelci retire consumer`."},
    {Code::checkpoint_commitment_mismatch, "CHECKPOINT_COMMITMENT_MISMATCH", fail,
     "The state changed after it was sealed.",
     "Restore the file. If the edit was meant, run `babelci seal FILE --in-place`."},
    {Code::checkpoint_replay, "CHECKPOINT_REPLAY", fail,
     "The parent checkpoint is not the expected one.",
     "Carry the work on from the expected checkpoint. To move past it, the owner runs `babelci "
     "retire parent_checkpoint_id`."},
    {Code::provenance_root_mismatch, "PROVENANCE_ROOT_MISMATCH", fail,
     "The authority root is not the expected one.",
     "Gather the facts again from the expected root."},
    {Code::provenance_root_undeclared, "PROVENANCE_ROOT_UNDECLARED", fail,
     "There are edges, and none ends at the authority root.",
     "Add an edge to the root, or correct the root's name."},
    {Code::provenance_edge_dangling, "PROVENANCE_EDGE_DANGLING", fail,
     "An edge ends at a node that is not the root and has no edge onward.",
     "Add an edge from that node toward the root."},
    {Code::provenance_chain_broken, "PROVENANCE_CHAIN_BROKEN", fail,
     "An object's source does not lead to the authority root.",
     "Restore the edge from that source toward the root."},
    {Code::provenance_cycle, "PROVENANCE_CYCLE", fail, "Sources vouch for one another in a circle.",
     "Remove the edge that points away from the root."},
    {Code::alias_not_bijective, "ALIAS_NOT_BIJECTIVE", fail, "Two aliases share a target.",
     "Keep one alias for each target."},
    {Code::alias_target_missing, "ALIAS_TARGET_MISSING", fail,
     "An alias names nothing in the handoff.", "Restore what it stood for, or remove the alias."},
    {Code::retained_constraint_missing, "RETAINED_CONSTRAINT_MISSING", fail,
     "A pinned constraint is gone.",
     "Put it back with `babelci restore`. Only the owner ends one, with `babelci retire`."},
    {Code::retained_constraint_modified, "RETAINED_CONSTRAINT_MODIFIED", fail,
     "A pinned constraint has other words.",
     "Put the words back with `babelci restore`. Only the owner ends one, with `babelci retire`."},
    {Code::retained_constraint_weakened, "RETAINED_CONSTRAINT_WEAKENED", fail,
     "A constraint pinned as MUST is carried as SHOULD.",
     "Make it a MUST again with `babelci restore`."},
    {Code::required_object_missing, "REQUIRED_OBJECT_MISSING", fail, "A pinned object is gone.",
     "Record it again with `babelci add fact`. Only the owner ends one, with `babelci retire`."},
    {Code::required_decision_missing, "REQUIRED_DECISION_MISSING", fail,
     "A pinned decision is neither listed nor superseded.",
     "Put it back, or replace it openly with `babelci add decision --supersedes`."},
    {Code::unresolved_issue_undeclared, "UNRESOLVED_ISSUE_UNDECLARED", fail,
     "A pinned question is neither open nor answered.",
     "Put it back, or answer it with `babelci add decision --supersedes`."},
    {Code::summary_commitment_mismatch, "SUMMARY_COMMITMENT_MISMATCH", fail,
     "The summary or the state changed after they were sealed together.",
     "Check that the summary is still true, then run `babelci seal FILE --in-place`."},
    {Code::duplicate_object_conflict, "DUPLICATE_OBJECT_CONFLICT", fail,
     "One object has several values, and not exactly one supersedes the rest.",
     "Keep one value, or set the right one's `supersedes` to the object's id."},
    {Code::duplicate_id_conflict, "DUPLICATE_ID_CONFLICT", fail,
     "Two differing constraints, decisions, questions or artifacts share an id.",
     "Remove one, or give it an id of its own."},
    {Code::decision_supersedes_missing, "DECISION_SUPERSEDES_MISSING", fail,
     "A decision supersedes something that neither the handoff nor the expectation knows.",
     "Correct the id, or keep the superseded item listed."},
    {Code::decision_supersedes_cycle, "DECISION_SUPERSEDES_CYCLE", fail,
     "Decisions supersede one another in a circle, so none of them stands.",
     "Remove `supersedes` from the oldest."},
    {Code::silence_unattested, "SILENCE_UNATTESTED", note,
     "Nothing is open, and nothing checks that no question was dropped.",
     "Pin a question with `babelci pin ID` to follow it."},
    {Code::authority_disagreement, "AUTHORITY_DISAGREEMENT", fail,
     "The two encoders read different worlds, so there is no world digest.",
     "Bind each alias name once."},
    {Code::authority_commitment_mismatch, "AUTHORITY_COMMITMENT_MISMATCH", fail,
     "A declared authority committed to another world.",
     "If the change was meant, run `babelci seal FILE --in-place --declare-authority ID`."},
    {Code::authority_single_encoding, "AUTHORITY_SINGLE_ENCODING", note,
     "The handoff declares no authority to compare with.",
     "The producer can declare one with `babelci seal --declare-authority ID`."},
    {Code::external_receipt_absent, "EXTERNAL_RECEIPT_ABSENT", note,
     "Nothing has compared the handoff with the world.", "`babelci attest` does."},
    {Code::external_receipt_world_mismatch, "EXTERNAL_RECEIPT_WORLD_MISMATCH", fail,
     "The receipt is for another handoff.", "Run `babelci attest` again, or remove the receipt."},
    {Code::external_receipt_rejected, "EXTERNAL_RECEIPT_REJECTED", fail,
     "The receipt says that the handoff does not match the world.",
     "Correct what it lists, then run `babelci attest` again."},
    {Code::external_receipt_unsigned, "EXTERNAL_RECEIPT_UNSIGNED", note,
     "The receipt accepts, but anyone could have written it.",
     "Sign one with `babelci attest --key`."},
    {Code::external_receipt_signature_invalid, "EXTERNAL_RECEIPT_SIGNATURE_INVALID", fail,
     "The receipt was changed after it was signed, or its signature is forged.",
     "Have the key's holder run `babelci attest --key` again."},
    {Code::external_receipt_untrusted, "EXTERNAL_RECEIPT_UNTRUSTED", fail,
     "The receipt is signed with a key that the expectation does not trust.",
     "Sign with a trusted key. The owner trusts one with `babelci pin --trust KEY.pub`."},
    {Code::external_receipt_partial, "EXTERNAL_RECEIPT_PARTIAL", note,
     "The receipt accepts, but nothing compared some facts with the world.",
     "The owner adds a probe with `babelci pin ID --file` or `--run`."},
    {Code::layer_not_established, "LAYER_NOT_ESTABLISHED", fail,
     "A layer that is required was not established.",
     "External truth needs `babelci attest` with a trusted key, or `babelci check --attest`. "
     "Authority agreement needs `babelci seal --declare-authority ID`."},
};

constexpr bool tables_follow_their_enums() {
  for (std::size_t i = 0; i < std::size(layer_table); ++i) {
    if (static_cast<std::size_t>(layer_table[i].layer) != i) return false;
  }
  for (std::size_t i = 0; i < std::size(code_table); ++i) {
    if (static_cast<std::size_t>(code_table[i].code) != i) return false;
  }
  return true;
}
static_assert(tables_follow_their_enums());

}  // namespace

std::span<const LayerInfo> layers() { return layer_table; }
const LayerInfo& info(Layer layer) { return layers()[static_cast<std::size_t>(layer)]; }

std::optional<Layer> layer_named(std::string_view name) {
  for (const LayerInfo& layer : layer_table) {
    if (layer.name == name) return layer.layer;
  }
  return std::nullopt;
}

std::span<const CodeInfo> codes() { return code_table; }
const CodeInfo& info(Code code) { return codes()[static_cast<std::size_t>(code)]; }

}  // namespace babelci
