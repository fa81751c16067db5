#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {

LayerReport authority_agreement(const Handoff& handoff, const world::Encodings& encodings) {
  constexpr Layer layer = Layer::authority_agreement;
  constexpr std::size_t own_encoders = 2;
  const std::optional<std::string> world_digest = encodings.digest();
  if (!world_digest) {
    const auto reading = [](const Authority& one) {
      return one.encoding + " -> " + one.world_digest;
    };
    return {layer,
            LayerStatus::failed,
            "",
            {{Code::authority_disagreement,
              "The handoff can be read in two ways, because an alias name is bound twice.",
              "$.aliases", reading(encodings.tree), reading(encodings.relations)}}};
  }
  if (handoff.authorities.empty()) {
    return {layer,
            LayerStatus::not_established,
            "",
            {{Code::authority_single_encoding,
              "babelci's two encoders agree, but the producer declared no reading of its own."}}};
  }
  std::vector<Finding> findings;
  NameIndex declared;
  for (std::size_t i = 0; i < handoff.authorities.size(); ++i) {
    const Authority& authority = handoff.authorities[i];
    declared.add(authority.encoding);
    if (authority.world_digest == *world_digest) continue;
    findings.push_back({Code::authority_commitment_mismatch,
                        text::format("Authority {} committed to another world than this one.",
                                     authority.authority_id),
                        json::item_path("$.authorities", i) + ".world_digest", *world_digest,
                        authority.world_digest});
  }
  return conclude(layer, std::move(findings), LayerStatus::verified,
                  text::format("{} encodings agree", own_encoders + declared.size()));
}

}  // namespace babelci::layer
