#include "babelci/diff.hpp"
#include "fixtures.hpp"
#include "handoff/attest/probe.hpp"
#include "handoff/report/receipt.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

/// Each probe reads the expectation's own text. Nothing is opened or run.
void require_probes_report(const Expectation& expectation, std::string_view bytes) {
  receipt::Receipt receipt;
  for (const Probe& probe : expectation.probes) {
    if (refused(attest::check_probe(probe))) continue;
    const Object* const stated = probe.object_id ? sample_handoff().objects.data() : nullptr;
    receipt.comparisons.push_back(attest::compare_probe(probe, std::string(bytes), stated));
    const receipt::Comparison& made = receipt.comparisons.back();
    require(made.agrees == made.problem.empty(), "a probe that disagrees says why");
  }
  require_printable(report::receipt_text(receipt, "handoff.json", {}));
}

}  // namespace

void try_expectation(std::string_view bytes) {
  const Result<json::Value> document = json::parse(bytes);
  if (refused(document)) return;
  const Result<Expectation> expectation = read_expectation(*document);
  if (refused(expectation)) return;

  const Handoff& handoff = sample_handoff();
  const Verification verification =
      verify(handoff, {&*expectation, nullptr, expectation->require_layers});
  require_presentable(verification);
  if (verification.passed()) {
    require((*document)["task_id"].is_null() || (*document)["task_id"].text() == "t",
            "another task fails");
    require(!(*document)["retired_objects"].items().empty() ||
                expectation->required_objects ==
                    std::vector<std::string>(expectation->required_objects.size(), "a"),
            "a missing object fails");
  }
  require(diff(handoff, handoff, &*expectation).changes.empty(), "a diff with itself is empty");
  refused(receipt::trusted_signers(*expectation));
  require_probes_report(*expectation, bytes);
}

}  // namespace babelci::fuzz
