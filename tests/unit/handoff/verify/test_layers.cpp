#include "babelci/lab.hpp"
#include "babelci/layers.hpp"
#include "babelci/receipt.hpp"
#include "support/catch.hpp"

namespace babelci {
namespace {

std::vector<Code> found_by(const LayerReport& report) {
  std::vector<Code> found;
  found.reserve(report.findings.size());
  for (const Finding& finding : report.findings) found.push_back(finding.code);
  return found;
}

TEST_CASE("each layer alone says what it says within verify", "[handoff/verify]") {
  for (const lab::Case& lab_case : lab::cases()) {
    INFO(lab_case.name);
    const lab::Trial trial = lab::prepare(lab_case);
    const Expectation owners = test::must(read_expectation(trial.expectation));
    std::optional<Attestation> attested;
    if (trial.receipt) attested = test::must(open_receipt(*trial.receipt, &owners));
    const Attestation* const attestation = attested ? &*attested : nullptr;
    const HandoffReading reading = test::must(read_handoff(json::compact(to_json(trial.handoff))));
    const Handoff& handoff = reading.handoff;

    std::vector<LayerReport> alone{layer::structure(reading)};
    if (reading.violations.empty()) {
      alone.insert(
          alone.end(),
          {layer::identity(handoff, &owners), layer::checkpoint(handoff, &owners),
           layer::provenance(handoff, &owners), layer::retained_constraints(handoff, &owners),
           layer::conflicts(handoff, &owners), layer::authority_agreement(handoff),
           layer::external_truth(handoff, attestation)});
    }
    const Verification together = verify(reading, {&owners, attestation});
    REQUIRE(alone.size() == together.layers.size());
    for (std::size_t i = 0; i < alone.size(); ++i) {
      CHECK(alone[i].layer == together.layers[i].layer);
      CHECK(alone[i].status == together.layers[i].status);
      CHECK(found_by(alone[i]) == found_by(together.layers[i]));
    }
  }
}

}  // namespace
}  // namespace babelci
