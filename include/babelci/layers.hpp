#pragma once

#include "babelci/expectation.hpp"
#include "babelci/handoff.hpp"
#include "babelci/verify.hpp"

/// The eight layers, one at a time. `verify` gives the same reports, and shares the work between
/// them. The last seven take a handoff whose structure is sound.
namespace babelci::layer {

LayerReport structure(const HandoffReading& reading);
LayerReport identity(const Handoff& handoff, const Expectation* expectation = nullptr);
LayerReport checkpoint(const Handoff& handoff, const Expectation* expectation = nullptr);
LayerReport provenance(const Handoff& handoff, const Expectation* expectation = nullptr);
LayerReport retained_constraints(const Handoff& handoff, const Expectation* expectation = nullptr);
LayerReport conflicts(const Handoff& handoff, const Expectation* expectation = nullptr);
LayerReport authority_agreement(const Handoff& handoff);
LayerReport external_truth(const Handoff& handoff, const Attestation* attestation = nullptr);

}  // namespace babelci::layer
