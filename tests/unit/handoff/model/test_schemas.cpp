// Holds the native readers against the published schemas, as an outside validator reads those.

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/base/embedded.hpp"
#include "handoff/lab/lab.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

using namespace babelci;

namespace {

class Outside {
 public:
  explicit Outside(const std::string& name) {
    const auto document = nlohmann::json::parse(embedded::file("schema/" + name + ".schema.json"));
    valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(document),
                                            schema_);
  }

  bool accepts(const json::Value& value) {
    const auto document = nlohmann::json::parse(json::compact(value));
    return validator_.validate(schema_, valijson::adapters::NlohmannJsonAdapter(document), nullptr);
  }

 private:
  valijson::Schema schema_;
  valijson::Validator validator_;
};

/// Every type, and strings on both sides of each length in the contract.
std::vector<json::Value> replacements_for(const json::Value& value) {
  std::vector<json::Value> all =
      test::parsed(R"([null, true, 0, 1.5, "", "x", "MUST", "0.1", [], ["x"], ["x", ""],
      ["x", "y"], ["x", "y", "z"], [["x", "y"]], [1, 2], [null], {}, {"x": 1}])")
          .items();
  if (value.string() != nullptr) {
    all.emplace_back("sha256:" + std::string(64, 'a'));
    all.emplace_back("sha256:" + std::string(64, 'A'));
    all.emplace_back("sha256:" + std::string(63, 'a'));
    for (const std::size_t length : {128, 256, 512, 1024, 4096, 8192, 65536}) {
      // valijson's regular expressions recurse on a long string.
      if (value.text().starts_with("sha256:") || value.text().starts_with('/')) break;
      all.emplace_back(std::string(length - 1, 'x') + "é");
      all.emplace_back(std::string(length, 'x') + "é");
    }
  }
  if (const json::Object* const members = value.object()) {
    for (const char* const key : {"stranger", "_comment"})
      all.emplace_back(*members).object()->set(key, 1);
    for (const json::Member& member : *members)
      all.emplace_back(*members).object()->erase(member.key);
  }
  return all;
}

template <class Native>
void hold_together(const json::Value& document, Outside outside, Native native_accepts) {
  REQUIRE(native_accepts(document));
  std::size_t accepted = 0;
  std::size_t refused = 0;
  test::for_each_value(document,
                       [&](const std::string& path, json::Value& copy, json::Value& value) {
                         for (const json::Value& replacement : replacements_for(value)) {
                           value = replacement;
                           const bool ours = native_accepts(copy);
                           ++(ours ? accepted : refused);
                           if (ours != outside.accepts(copy)) {
                             FAIL_CHECK(path << " = " << json::compact(value).substr(0, 80)
                                             << ": the native reader says " << ours);
                           }
                         }
                       });
  CHECK(accepted > 100);
  CHECK(refused > 100);
}

}  // namespace

TEST_CASE("the handoff reader agrees with its schema on every mutated field", "[handoff/model]") {
  Handoff handoff = test::full_handoff();
  // One row of each list has all the fields, and the rest only cost time.
  handoff.objects.erase(handoff.objects.begin(), handoff.objects.end() - 1);
  handoff.retained_constraints.resize(1);
  handoff.decisions.erase(handoff.decisions.begin());
  handoff.provenance.edges.resize(1);
  hold_together(to_json(handoff), Outside("handoff"), [](const json::Value& document) {
    return test::must(read_handoff(json::compact(document))).violations.empty();
  });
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
  hold_together(expectation, Outside("expectation"), [](const json::Value& document) {
    return static_cast<bool>(read_expectation(document));
  });
}

TEST_CASE("a signed receipt fits the receipt schema", "[handoff/model]") {
  Outside outside("receipt");
  CHECK(outside.accepts(*lab::prepare(*lab::case_named("receipt-signed")).receipt));
  CHECK_FALSE(outside.accepts(to_json(test::full_handoff())));
}

TEST_CASE("a handoff is written back as it was read", "[handoff/model]") {
  json::Value document = to_json(test::full_handoff());
  document.object()->set("unresolved", json::Array());
  document.object()->erase("aliases");
  CHECK(to_json(test::must(parse_handoff(json::pretty(document)))) == document);
}
