// Each layer by itself, for the public interface.

#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {

LayerReport structure(const HandoffReading& reading) {
  return conclude(Layer::structure, reading.violations, LayerStatus::verified,
                  text::format("contract {}, {}", contract_version,
                               text::count(reading.handoff.objects.size(), "object")));
}

LayerReport checkpoint(const Handoff& handoff, const Expectation* expectation) {
  return checkpoint(handoff, expectation,
                    world::state_digest(handoff, world::commit_values(handoff)));
}

LayerReport provenance(const Handoff& handoff, const Expectation* expectation) {
  return provenance(handoff, expectation, Aliases(handoff));
}

LayerReport retained_constraints(const Handoff& handoff, const Expectation* expectation) {
  return retained_constraints(handoff, expectation, Aliases(handoff),
                              world::encode(handoff).digest());
}

LayerReport conflicts(const Handoff& handoff, const Expectation* expectation) {
  return conflicts(handoff, expectation, Aliases(handoff));
}

LayerReport authority_agreement(const Handoff& handoff) {
  return authority_agreement(handoff, world::encode(handoff));
}

LayerReport external_truth(const Handoff& handoff, const Attestation* attestation) {
  return external_truth(handoff, attestation, world::encode(handoff).digest());
}

}  // namespace babelci::layer
