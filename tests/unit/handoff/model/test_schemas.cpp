// Holds the native readers against the published schemas, as an outside validator reads those.

#include "handoff/lab/files.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"
#include "support/schemas.hpp"

using namespace babelci;

TEST_CASE("the handoff reader agrees with its schema on every mutated field", "[handoff/model]") {
  Handoff handoff = test::full_handoff();
  // One row of each list has all the fields, and the rest only cost time.
  handoff.objects.erase(handoff.objects.begin(), handoff.objects.end() - 1);
  handoff.retained_constraints.resize(1);
  handoff.decisions.erase(handoff.decisions.begin());
  handoff.provenance.edges.resize(1);
  const auto read = [](const json::Value& document) {
    const bool fits = test::must(read_handoff(json::compact(document))).violations.empty();
    return fits ? Status() : Status(Error{"it has a wrong shape"});
  };
  test::hold_together(
      {"handoff", to_json(handoff), read, {}, false, {128, 256, 512, 1024, 4096, 8192, 65536}});
}

TEST_CASE("the expectation reader agrees with its schema on every mutated field",
          "[handoff/model]") {
  const json::Value expectation = test::parsed(R"({
    "babel_expectation": "0.1", "task_id": "t", "producer": "a", "consumer": "b", "authority_root": "r",
    "parent_checkpoint_id": "c", "$schema": "a comment",
    "required_constraints": [{"constraint_id": "C1", "statement": "s", "binding": "MUST"}, {"constraint_id": "C2",
      "statement_commitment": "sha256:0000000000000000000000000000000000000000000000000000000000000000"}],
    "required_objects": ["o"], "required_decisions": ["d"], "required_unresolved": ["u"],
    "retired_constraints": [{"constraint_id": "C0", "reason": "r", "by": "b"}],
    "retired_objects": [{"object_id": "o", "reason": "r"}],
    "retired_decisions": [{"decision_id": "d", "reason": "r"}],
    "retired_unresolved": [{"issue_id": "u", "reason": "r"}],
    "retired_keys": [{"key": "producer", "reason": "r"}],
    "probes": [{"object_id": "o", "file": "f", "pointer": "/a"}, {"file": "f", "regex": "x"},
               {"id": "p", "run": ["make"], "timeout_s": 5}],
    "trusted_keys": [{"name": "ci", "public_key": "pem"}], "require_layers": ["external truth"]})");
  test::hold_together({"expectation", expectation, [](const json::Value& document) {
                         return test::status_of(read_expectation(document));
                       }});
}

TEST_CASE("a signed receipt fits the receipt schema", "[handoff/model]") {
  const json::Value receipt = *lab::prepare(*lab::case_named("receipt-signed")).receipt;
  CHECK(test::fit_schema("receipt", {receipt, to_json(test::full_handoff())}) ==
        std::vector{true, false});
}

TEST_CASE("a handoff is written back as it was read", "[handoff/model]") {
  json::Value document = to_json(test::full_handoff());
  document.object()->set("unresolved", json::Array());
  document.object()->erase("aliases");
  CHECK(to_json(test::must(parse_handoff(json::pretty(document)))) == document);
}
