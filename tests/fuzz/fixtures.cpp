#include "fixtures.hpp"

#include "babelci/seal.hpp"
#include "handoff/report/verification.hpp"
#include "properties.hpp"

namespace babelci::fuzz {
namespace {

constexpr std::string_view draft = R"({
  "handoff_id": "h", "task": {"task_id": "t"}, "producer": {"agent": "p"},
  "objects": [{"object_id": "a", "kind": "fact", "value": 1, "provenance": "s", "required": true}],
  "retained_constraints": [{"constraint_id": "C1", "statement": "Keep it.", "binding": "MUST"}],
  "decisions": [{"decision_id": "D1", "choice": "Go."}],
  "unresolved": [{"issue_id": "U1", "statement": "When?", "blocking": true}],
  "provenance": {"authority_root": "r", "edges": [["s", "r"]]}})";

constexpr std::string_view pins = R"({
  "babel_expectation": "0.1", "task_id": "t", "authority_root": "r",
  "required_constraints": [{"constraint_id": "C1", "statement": "Keep it.", "binding": "MUST"}],
  "required_objects": ["a"], "required_decisions": ["D1"], "required_unresolved": ["U1"]})";

}  // namespace

const Handoff& sample_handoff() {
  static const Handoff handoff = *seal(*parse_handoff(draft, Stage::draft));
  return handoff;
}

const Expectation& sample_expectation() {
  static const Expectation expectation = *read_expectation(*json::parse(pins));
  return expectation;
}

void require_presentable(const Verification& verification) {
  const report::Verified verified{"handoff.json", verification};
  require_printable(report::verification_text(verified, report::Detail::verbose, {}));
  require_printable(report::explanation_text(verified, {}));
  require_json(report::verification_json(verified));
  const report::Section section = report::verification_section(verified);
  require_ci_formats({&section, 1});
}

}  // namespace babelci::fuzz
