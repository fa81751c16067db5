#include <algorithm>
#include <set>

#include "babelci/seal.hpp"
#include "babelci/verify.hpp"
#include "handoff/lab/files.hpp"
#include "handoff/world/world.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

using namespace babelci;

namespace {

std::set<Code> codes_in(const Verification& result, std::optional<Severity> severity = {}) {
  std::set<Code> found;
  for (const LayerReport& report : result.layers) {
    for (const Finding& finding : report.findings) {
      if (!severity || info(finding.code).severity == severity) found.insert(finding.code);
    }
  }
  return found;
}

struct Fault {
  const char* name;
  std::set<Code> failures;
  void (*edit)(Handoff&, Expectation&);
};

/// What the lab does not show. Each edit is sealed afterwards.
std::vector<Fault> faults() {
  using H = Handoff&;
  using X = Expectation&;
  return {
      {"other producer",
       {Code::producer_identity_mismatch},
       [](H, X x) { x.producer = "someone"; }},
      {"no consumer",
       {Code::consumer_identity_mismatch},
       [](H h, X x) { x.consumer = "builder", h.consumer.reset(); }},
      {"other root", {Code::provenance_root_mismatch}, [](H, X x) { x.authority_root = "fork"; }},
      {"nothing reaches the root",
       {Code::provenance_root_undeclared, Code::provenance_edge_dangling,
        Code::provenance_chain_broken},
       [](H h, X) {
         for (Link& edge : h.provenance.edges) edge.to = "elsewhere";
       }},
      {"an edge to itself",
       {Code::provenance_cycle},
       [](H h, X) {
         h.provenance.edges.push_back({"x", "x"});
       }},
      {"a cycle through the root",
       {Code::provenance_cycle},
       [](H h, X) {
         h.provenance.edges.push_back({"catalog@main", "ci/main"});
       }},
      {"a cycle is not also a broken chain",
       {Code::provenance_cycle},
       [](H h, X) { h.provenance.edges[2].to = "ci/main"; }},
      {"a diamond is no cycle",
       {},
       [](H h, X) {
         h.provenance.edges.push_back({"ci/main", "scan/config"});
       }},
      {"an alias of nothing",
       {Code::alias_target_missing},
       [](H h, X) {
         h.aliases.push_back({"g", "ghost"});
       }},
      {"an object under its alias", {}, [](H h, X) { h.objects[0].object_id = "engine"; }},
      {"an alias cannot stand in for a lost object",
       {Code::required_object_missing},
       [](H h, X) {
         h.objects.erase(h.objects.begin() + 1);
         h.aliases.push_back({"catalog.records", "index.name"});
       }},
      {"a lost decision",
       {Code::required_decision_missing},
       [](H, X x) { x.required_decisions = {"D9"}; }},
      {"a superseded decision",
       {},
       [](H h, X x) { x.required_decisions = {"D9"}, h.decisions[0].supersedes = "D9"; }},
      {"a lost question",
       {Code::unresolved_issue_undeclared},
       [](H h, X) { h.unresolved.clear(); }},
      {"silence", {}, [](H h, X x) { h.unresolved.clear(), x.required_unresolved.clear(); }},
      {"supersedes a stranger",
       {Code::decision_supersedes_missing},
       [](H h, X) { h.decisions[0].supersedes = "D9"; }},
      {"a value supersedes a source",
       {},
       [](H h, X) {
         h.objects.push_back({"index.name", "fact", {"1"}, "ci/main", {}, "scan/config"});
       }},
      {"a value supersedes its own source",
       {Code::duplicate_object_conflict},
       [](H h, X) {
         h.objects.push_back({"index.name", "fact", {"1"}, "ci/main", {}, "ci/main"});
       }},
      {"two values supersede",
       {Code::duplicate_object_conflict},
       [](H h, X) {
         h.objects[3].supersedes = "index.name";
         h.objects.push_back({"index.name", "fact", {"1"}, "ci/main", {}, "index.name"});
       }},
      {"an exact repeat", {}, [](H h, X) { h.unresolved.push_back(h.unresolved[0]); }},
      {"two files at one path",
       {Code::duplicate_id_conflict},
       [](H h, X) {
         h.artifacts.push_back({h.artifacts[0].path, crypto::Digest().text()});
       }},
      {"no authority", {}, [](H h, X) { h.authorities.clear(); }},
      {"another authority's world",
       {Code::authority_commitment_mismatch},
       [](H h, X) {
         h.authorities.push_back({"z", "theirs", crypto::Digest().text()});
       }},
  };
}

Verification run(const Fault& fault) {
  Handoff handoff = lab::prepare(*lab::case_named("clean")).handoff;

  Expectation expectation = test::lab_expectation();
  fault.edit(handoff, expectation);
  return verify(test::sealed(handoff), {.expectation = &expectation});
}

}  // namespace

TEST_CASE("each fault gives exactly its codes, and every code is given by something",
          "[handoff/verify]") {
  std::set<Code> seen;
  for (const Fault& fault : faults()) {
    INFO(fault.name);
    const Verification result = run(fault);
    CHECK(codes_in(result, Severity::fail) == fault.failures);
    CHECK(result.passed() == fault.failures.empty());
    seen.merge(codes_in(result));
  }
  for (const lab::Case& lab_case : lab::cases()) {
    INFO(lab_case.name);
    const lab::CaseResult outcome = lab::run(lab_case);
    CHECK(outcome.as_expected());
    seen.merge(codes_in(outcome.verification));
  }
  for (const char* const text :
       {"{}", R"({"babel_handoff": "0.1", "summary": {"commitment": "x"}})"}) {
    const Verification result = test::must(verify_text(text));
    CHECK(result.layers.size() == 1);
    seen.merge(codes_in(result));
  }
  for (const CodeInfo& code : codes()) {
    INFO(code.name);
    CHECK(seen.contains(code.code));
  }
}

TEST_CASE("a finding points at its place", "[handoff/verify]") {
  const Verification result =
      test::must(verify_text("{\"babel_handoff\": \"0.1\",\n \"objects\": [\n  {\"kind\": 7}]}"));
  const Finding& first = result.layers[0].findings.at(0);
  CHECK(first.where == "$.objects[0].kind");
  CHECK(first.position.line == 3);
  CHECK(first.position.column == 4);
}

TEST_CASE("a sealed draft verifies, and order changes no digest", "[handoff/verify]") {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    INFO("round " << round);
    Handoff handoff = test::sealed(test::random_draft(random));
    const Verification result = verify(handoff);
    REQUIRE(result.passed());
    const auto shuffle = [&](auto&... lists) {
      (std::shuffle(lists.begin(), lists.end(), random), ...);
    };
    shuffle(handoff.objects, handoff.retained_constraints, handoff.decisions, handoff.unresolved,
            handoff.artifacts, handoff.provenance.edges);
    const Verification shuffled = verify(HandoffReading{handoff, {}});
    CHECK(shuffled.passed());
    CHECK(shuffled.world_digest == result.world_digest);
  }
}

TEST_CASE("the encoders agree unless a name in use is bound twice", "[handoff/verify]") {
  std::mt19937 random(2);
  for (int round = 0; round < 60; ++round) {
    INFO("round " << round);
    Handoff handoff = test::random_draft(random);
    // Conflicts and repeats are no reason to differ.
    const Handoff other = test::random_draft(random);
    for (const Decision& decision : other.decisions)
      handoff.decisions.push_back({"same", decision.choice, {}, decision.supersedes});
    for (const Constraint& rule : other.retained_constraints)
      handoff.retained_constraints.push_back({"same", rule.statement, rule.binding});
    handoff.objects.push_back({"short", "fact", {"1"}, "short"});
    handoff.objects.push_back({"far", "fact", {"1"}, "near", true});
    CHECK(world::encode(handoff).digest());
    handoff.aliases.push_back({"short", "near"});
    CHECK_FALSE(world::encode(handoff).digest());
  }
}

TEST_CASE("a long chain and a long cycle need no recursion", "[handoff/verify]") {
  Handoff handoff{.handoff_id = "h", .task = {"t"}, .producer = {"p"}, .provenance = {"0"}};
  for (int i = 0; i < 50'000; ++i)
    handoff.provenance.edges.push_back({std::to_string(i + 1), std::to_string(i)});
  handoff.objects.push_back({"o", "fact", {"1"}, "50000"});
  const auto provenance = [&] { return verify(HandoffReading{handoff, {}}).layers[3]; };
  CHECK(provenance().status == LayerStatus::verified);
  handoff.provenance.edges.push_back({"1", "50000"});
  REQUIRE(provenance().findings.size() == 1);
  CHECK(provenance().findings[0].detail.size() < 200);
}

TEST_CASE("seal and carry refuse what could not be read back", "[handoff/verify]") {
  Handoff handoff = test::full_handoff();
  const Handoff next = test::must(carry(handoff, {.checkpoint_id = "cp-2"}));
  CHECK(next.producer.agent == "builder");
  CHECK_FALSE(next.producer.run_id);
  CHECK(next.checkpoint.parent_checkpoint_id == "cp-1");
  CHECK((next.authorities.empty() && !next.external_receipt && !next.summary && !next.consumer));
  CHECK_FALSE(carry(next, {.checkpoint_id = "cp-3"}));
  CHECK_FALSE(carry(handoff, {.checkpoint_id = ""}));
  handoff.objects[0].value = {std::string(255, '[') + std::string(255, ']')};
  CHECK_FALSE(seal(handoff));
}
