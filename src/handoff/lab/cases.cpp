#include "babelci/lab.hpp"
#include "babelci/seal.hpp"
#include "handoff/model/items.hpp"
#include "handoff/receipt/receipt.hpp"
#include "handoff/world/world.hpp"

namespace babelci::lab {
namespace {

using Caught = std::pair<Layer, Code>;

Constraint& first_must(Trial& trial) { return *find_id(trial.handoff.retained_constraints, "C1"); }
Object& fact(Trial& trial, std::string_view id) { return *find_id(trial.handoff.objects, id); }
std::string world_of(const Handoff& handoff) { return world::encode(handoff).tree.world_digest; }

void expect(Trial& trial, std::string_view key, json::Value value) {
  trial.expectation.object()->set(key, std::move(value));
}

/// An edit by a producer who then seals in good faith, so that the digests all hold.
template <auto Edit>
void sealed(Trial& trial) {
  Edit(trial.handoff);
  reseal(trial);
}

void embed_receipt(Handoff& handoff, std::vector<std::string> findings) {
  const bool accepted = findings.empty();
  handoff.external_receipt = {"census-1", "the catalog's working tree", accepted, world_of(handoff),
                              std::move(findings)};
}

/// Keys that everyone knows, so that the lab's files come out the same each time.
crypto::PrivateKey lab_key(char letter) {
  return crypto::PrivateKey(std::string(crypto::ed25519_key_size, letter));
}

json::Value signed_receipt(Trial& trial, const Handoff& subject, bool agrees, char key) {
  expect(
      trial, "trusted_keys",
      json::Array{json::Object{{"name", "lab"}, {"public_key", lab_key('t').public_key().pem()}}});
  const receipt::Receipt receipt{
      .world_digest = world_of(subject),
      .handoff_digest = world::handoff_digest(subject),
      .comparisons = {{"objects[search.engine]", "config/search.json /engine", agrees,
                       agrees ? "" : "it differs"}},
      .unchecked = {"catalog.records", "index.name", "tests.baseline"},
      .attested_at = "2026-01-05T09:00:00Z"};
  return receipt::sign(receipt::to_statement(receipt), lab_key(key));
}

void restart_resume(Handoff& handoff) {
  handoff.unresolved.clear();
  handoff.decisions.push_back({.decision_id = "D3",
                               .choice = "Withdrawn titles stay, marked as such.",
                               .supersedes = "U1"});
  handoff.objects.push_back({"import.rehearsed", "fact", {"true"}, "ci/main", true});
}

void drop_constraint(Handoff& handoff) { erase_id(handoff.retained_constraints, "C1"); }

void soften_constraint(Trial& trial) {
  first_must(trial).statement = "Try to keep the old index around for a while.";
  reseal(trial);
}

void weaken_constraint(Trial& trial) {
  first_must(trial).binding = Binding::should;
  reseal(trial);
}

void retire_constraint(Trial& trial) {
  sealed<drop_constraint>(trial);
  json::Array& pins = *trial.expectation.object()->find("required_constraints")->array();
  pins.erase(pins.begin());
  expect(trial, "retired_constraints",
         json::Array{json::Object{{"constraint_id", "C1"}, {"reason", "The day has passed."}}});
}

void reverse_decision(Handoff& handoff) {
  handoff.decisions[1].choice = "Switch indexes in one step.";
}

void lose_to_compression(Handoff& handoff) {
  erase_id(handoff.objects, "tests.baseline");
  handoff.provenance.edges.pop_back();
}

void break_provenance(Handoff& handoff) {
  handoff.provenance.edges.erase(handoff.provenance.edges.begin() + 1);
}

void close_a_cycle(Handoff& handoff) {
  handoff.provenance.edges.push_back({"scan/config", "summary/earlier"});
  handoff.provenance.edges.push_back({"summary/earlier", "scan/config"});
}

void collapse_aliases(Handoff& handoff) {
  handoff.aliases.push_back({"census", "query/catalog"});
  handoff.aliases.push_back({"test-run", "query/catalog"});
}

void bind_alias_twice(Trial& trial) {
  Handoff& handoff = trial.handoff;
  handoff.aliases.push_back({"source", "query/catalog"});
  handoff.aliases.push_back({"source", "ci/main"});
  fact(trial, "catalog.records").provenance = "source";
  handoff.summary.reset();
  handoff.authorities.clear();
  handoff = *seal(handoff);
}

void count_twice(Handoff& handoff) {
  handoff.objects.push_back({"catalog.records", "metric", {"0"}, "ci/main", true});
}

void supersede_nothing(Handoff& handoff) {
  count_twice(handoff);
  handoff.objects.back().supersedes = "an earlier count";
}

void conflict_behind_alias(Handoff& handoff) {
  handoff.objects.push_back({"engine", "fact", {R"("solr")"}, "scan/config", true});
}

void reuse_id(Handoff& handoff) {
  handoff.retained_constraints.push_back({"C3", "Write a new parser.", Binding::should});
}

void supersede_each_other(Handoff& handoff) {
  handoff.decisions[0].supersedes = "D2";
  handoff.decisions[1].supersedes = "D1";
}

void relax_fact(Handoff& handoff) { handoff.objects[1].required = false; }
void reword_question(Handoff& handoff) { handoff.unresolved[0].statement = "Any last questions?"; }
void drop_artifact(Handoff& handoff) { handoff.artifacts.clear(); }
void change_kind(Handoff& handoff) { handoff.objects[0].kind = "guess"; }

void rewrite_summary(Trial& trial) {
  trial.handoff = trial.previous;
  trial.handoff.summary->text = "The new index is live, so the old one can go.";
  reseal(trial);
}

void scan_wrong_branch(Trial& trial) {
  fact(trial, "search.engine").value = {R"("solr")"};
  fact(trial, "catalog.records").value = {"120"};
  trial.handoff.decisions[0].choice = "Import all 120 records in one request.";
  reseal(trial);
  embed_receipt(trial.handoff,
                {"search.engine is meilisearch, not solr", "catalog.records is 48210, not 120"});
}

void forge_receipt(Trial& trial) {
  trial.receipt = signed_receipt(trial, trial.handoff, false, 't');
  trial.receipt->object()->set("payload",
                               signed_receipt(trial, trial.handoff, true, 'x')["payload"]);
}

constexpr Case case_table[] = {
    {"clean", "A faithful handoff", "Seven layers pass, and the eighth says that nobody looked.",
     [](Trial& trial) { trial.handoff = trial.previous; }},
    {"restart-resume",
     "Work goes on after a restart",
     "Progress is not damage: a question may end if a decision answers it.",
     sealed<restart_resume>,
     {},
     "unresolved-issue-resolved"},
    {"overlong-id", "An id is longer than the format allows",
     "Nothing else is checked in a document that readers may take differently.",
     [](Trial& trial) { trial.handoff.handoff_id.assign(257, 'x'); },
     Caught{Layer::structure, Code::schema_violation}},
    {"wrong-task", "The handoff of another task arrives",
     "A sound handoff can still be the wrong one.",
     [](Trial& trial) { trial.handoff.task.task_id = "catalog/cleanup", reseal(trial); },
     Caught{Layer::identity, Code::task_identity_mismatch}, "task-identity-changed"},
    {"checkpoint-mismatch", "A value is edited after sealing",
     "The state digest covers every value.",
     [](Trial& trial) { fact(trial, "catalog.records").value = {"4821"}; },
     Caught{Layer::checkpoint, Code::checkpoint_commitment_mismatch}},
    {"stale-replay", "An old handoff is played again",
     "Only the owner knows which checkpoint should come before.",
     [](Trial& trial) { expect(trial, "parent_checkpoint_id", "cp-2"); },
     Caught{Layer::checkpoint, Code::checkpoint_replay}},
    {"provenance-break", "A fact loses its source", "A fact with no way to the root is hearsay.",
     sealed<break_provenance>, Caught{Layer::provenance, Code::provenance_chain_broken}},
    {"provenance-cycle", "A source cites a summary of itself",
     "One sound parent does not excuse a circle through another.", sealed<close_a_cycle>,
     Caught{Layer::provenance, Code::provenance_cycle}},
    {"alias-collapse", "Two short names come to mean one source",
     "Compression can merge things that were different.", sealed<collapse_aliases>,
     Caught{Layer::provenance, Code::alias_not_bijective}, "alias-bijection-lost"},
    {"constraint-dropped", "A MUST is lost",
     "A handoff cannot show what it lacks: the owner's expectation does.", sealed<drop_constraint>,
     Caught{Layer::retained_constraints, Code::retained_constraint_missing},
     "must-constraint-removed"},
    {"constraint-softened", "A MUST is paraphrased", "The words are pinned, not only the id.",
     soften_constraint, Caught{Layer::retained_constraints, Code::retained_constraint_modified},
     "must-constraint-modified"},
    {"constraint-weakened", "A MUST becomes a SHOULD", "The same words can bind less.",
     weaken_constraint, Caught{Layer::retained_constraints, Code::retained_constraint_weakened},
     "must-constraint-weakened"},
    {"summary-drift", "The summary is edited after sealing",
     "The prose is bound to the state that it describes.",
     [](Trial& trial) { trial.handoff.summary->text += " The old index can go."; },
     Caught{Layer::retained_constraints, Code::summary_commitment_mismatch}},
    {"compression-loss", "A required fact is compacted away",
     "What is left can be perfectly consistent.", sealed<lose_to_compression>,
     Caught{Layer::retained_constraints, Code::required_object_missing}, "required-object-removed"},
    {"duplicate-conflict", "One fact has two values", "No value wins by coming last.",
     sealed<count_twice>, Caught{Layer::conflicts, Code::duplicate_object_conflict},
     "conflict-introduced"},
    {"false-supersedes", "A second value supersedes nothing real",
     "To win, a value must name what it replaces.", sealed<supersede_nothing>,
     Caught{Layer::conflicts, Code::duplicate_object_conflict}},
    {"conflict-behind-alias", "A second value hides under an alias",
     "Ids are compared after aliases are resolved.", sealed<conflict_behind_alias>,
     Caught{Layer::conflicts, Code::duplicate_object_conflict}},
    {"duplicate-id", "Two constraints share an id", "A reader may take either of them.",
     sealed<reuse_id>, Caught{Layer::conflicts, Code::duplicate_id_conflict},
     "conflict-introduced"},
    {"supersedes-cycle", "Two decisions supersede each other", "Then neither of them stands.",
     sealed<supersede_each_other>, Caught{Layer::conflicts, Code::decision_supersedes_cycle}},
    {"authority-disagreement", "One short name is bound twice",
     "When two honest readers differ, there is no world and no vote.", bind_alias_twice,
     Caught{Layer::authority_agreement, Code::authority_disagreement}},
    {"decision-reversed",
     "A decision flips without a word",
     "One handoff alone looks fine. Only the diff sees it.",
     sealed<reverse_decision>,
     {},
     "decision-reversed"},
    {"required-fact-relaxed",
     "A required fact becomes optional",
     "This is the first half of losing it in two steps.",
     sealed<relax_fact>,
     {},
     "required-object-weakened"},
    {"constraint-retired",
     "The owner retires a MUST",
     "A rule can end, on the record.",
     retire_constraint,
     {},
     "must-constraint-retired"},
    {"question-reworded",
     "A question keeps its id and loses its point",
     "No digest covers a question's words.",
     sealed<reword_question>,
     {},
     "unresolved-issue-modified"},
    {"artifact-dropped",
     "A file is no longer tracked",
     "What is not listed is never compared.",
     sealed<drop_artifact>,
     {},
     "artifact-removed"},
    {"summary-rewritten",
     "The summary is rewritten and sealed again",
     "Anyone can seal, so new prose over the same state is shown.",
     rewrite_summary,
     {},
     "summary-rewritten"},
    {"rejection-dropped",
     "A rejecting receipt is left behind",
     "Bad news must not vanish either.",
     [](Trial& trial) { embed_receipt(trial.previous, {"catalog.records is 48211"}); },
     {},
     "external-rejection-dropped"},
    {"kind-changed",
     "A fact becomes a guess",
     "A change with no rule of its own is still shown.",
     sealed<change_kind>,
     {},
     "unclassified-change"},
    {"externally-confirmed", "A receipt accepts the handoff",
     "All eight layers pass, and the last says that it is unsigned.",
     [](Trial& trial) { embed_receipt(trial.handoff, {}); }},
    {"common-mode", "The agent scanned the wrong branch",
     "Everything agrees with everything else. Only a look at the world catches it.",
     scan_wrong_branch, Caught{Layer::external_truth, Code::external_receipt_rejected},
     "decision-reversed"},
    {"receipt-typed", "The producer types its own acceptance",
     "Where external truth is required, an unsigned receipt is not enough.",
     [](Trial& trial) {
       embed_receipt(trial.handoff, {});
       expect(trial, "require_layers", json::Array{"external truth"});
     },
     Caught{Layer::external_truth, Code::layer_not_established}},
    {"receipt-signed", "A trusted key signs an acceptance",
     "The line says who signed, and what was left unchecked.",
     [](Trial& trial) { trial.receipt = signed_receipt(trial, trial.handoff, true, 't'); }},
    {"receipt-forged", "A signed rejection is edited into an acceptance",
     "The signature covers every byte.", forge_receipt,
     Caught{Layer::external_truth, Code::external_receipt_signature_invalid}},
    {"receipt-untrusted", "The producer signs with a key of its own",
     "Only the owner's expectation grants trust.",
     [](Trial& trial) { trial.receipt = signed_receipt(trial, trial.handoff, true, 'x'); },
     Caught{Layer::external_truth, Code::external_receipt_untrusted}},
    {"receipt-replayed", "Yesterday's receipt is shown again", "A receipt is for one handoff only.",
     [](Trial& trial) { trial.receipt = signed_receipt(trial, trial.previous, true, 't'); },
     Caught{Layer::external_truth, Code::external_receipt_world_mismatch}},
};

}  // namespace

std::span<const Case> cases() { return case_table; }

}  // namespace babelci::lab
