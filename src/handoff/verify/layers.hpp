#pragma once

#include "babelci/layers.hpp"
#include "babelci/verify.hpp"
#include "handoff/model/items.hpp"
#include "handoff/world/world.hpp"

/// The layers as `verify` calls them, with what it has computed once for all of them.
namespace babelci::layer {

LayerReport checkpoint(const Handoff& handoff, const Expectation* expectation,
                       const std::string& state_digest);
LayerReport provenance(const Handoff& handoff, const Expectation* expectation,
                       const Aliases& aliases);
LayerReport retained_constraints(const Handoff& handoff, const Expectation* expectation,
                                 const Aliases& aliases,
                                 const std::optional<std::string>& world_digest);
LayerReport conflicts(const Handoff& handoff, const Expectation* expectation,
                      const Aliases& aliases);
LayerReport authority_agreement(const Handoff& handoff, const world::Encodings& encodings);
LayerReport external_truth(const Handoff& handoff, const Attestation* attestation,
                           const std::optional<std::string>& world_digest);

/// Failed if any finding is a failure; otherwise `otherwise`, with its detail.
LayerReport conclude(Layer layer, std::vector<Finding> findings, LayerStatus otherwise,
                     std::string detail);

}  // namespace babelci::layer
