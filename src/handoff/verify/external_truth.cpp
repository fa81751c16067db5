#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {
namespace {

using Trust = Attestation::Trust;

Finding other_world(std::string where, const std::optional<std::string>& world_digest,
                    const std::string& stated) {
  return {Code::external_receipt_world_mismatch,
          world_digest ? "The receipt was issued for another state than this one."
                       : "The receipt cannot be matched, because this handoff has no world digest.",
          std::move(where), json::Value(world_digest), stated};
}

Finding judge_embedded(const ExternalReceipt& receipt,
                       const std::optional<std::string>& world_digest) {
  if (receipt.world_digest != world_digest) {
    return other_world("$.external_receipt.world_digest", world_digest, receipt.world_digest);
  }
  if (!receipt.accepted) {
    return {Code::external_receipt_rejected,
            text::format("Compared with {}, the handoff is wrong.", receipt.trust_root),
            "$.external_receipt.accepted", std::nullopt,
            receipt.findings.value_or(std::vector<std::string>())};
  }
  return {Code::external_receipt_unsigned,
          "The receipt is inside the handoff, so the producer could have typed it.",
          "$.external_receipt"};
}

std::optional<Finding> fault_of(const Attestation& attestation, const Handoff& handoff,
                                const std::optional<std::string>& world_digest) {
  if (attestation.trust == Trust::invalid_signature) {
    return Finding{Code::external_receipt_signature_invalid,
                   "The receipt's signature does not match its contents."};
  }
  if (attestation.trust == Trust::untrusted_key) {
    return Finding{Code::external_receipt_untrusted, "No trusted key signed the receipt.", "",
                   std::nullopt, attestation.signer};
  }
  if (attestation.world_digest != world_digest) {
    return other_world("", world_digest, attestation.world_digest);
  }
  if (const std::string whole = world::handoff_digest(handoff);
      whole != attestation.handoff_digest) {
    return Finding{Code::external_receipt_world_mismatch,
                   "The state is the attested one, but other parts of the handoff have changed.",
                   "", whole, attestation.handoff_digest};
  }
  if (!attestation.accepted) {
    return Finding{Code::external_receipt_rejected,
                   "Compared with the project's files and probes, the handoff is wrong.", "",
                   std::nullopt, attestation.findings};
  }
  return std::nullopt;
}

/// Adds the notes on an accepting receipt, and gives the layer's line.
std::string qualify(const Attestation& attestation, std::vector<Finding>& findings) {
  std::string detail = attestation.trust == Trust::this_run      ? "attested now"
                       : attestation.trust == Trust::trusted_key ? "signed by " + attestation.signer
                                                                 : "unsigned";
  detail += text::format(", {} compared", attestation.compared);
  if (attestation.trust == Trust::unsigned_file) {
    findings.push_back({Code::external_receipt_unsigned, "The receipt has no signature."});
  }
  if (!attestation.unchecked.empty()) {
    const std::string unchecked = text::count(attestation.unchecked.size(), "fact");
    findings.push_back({Code::external_receipt_partial,
                        text::format("Nothing compared {} with the world.", unchecked), "",
                        std::nullopt, attestation.unchecked});
    detail += text::format(", {} unchecked", unchecked);
  }
  return detail;
}

}  // namespace

LayerReport external_truth(const Handoff& handoff, const Attestation* attestation,
                           const std::optional<std::string>& world_digest) {
  std::vector<Finding> findings;
  LayerStatus status = LayerStatus::not_established;
  std::string detail;
  if (handoff.external_receipt) {
    findings.push_back(judge_embedded(*handoff.external_receipt, world_digest));
    status = LayerStatus::verified;
    detail = "unsigned, accepted by " + handoff.external_receipt->trust_root;
  }
  if (attestation == nullptr) {
    if (findings.empty()) {
      findings.push_back({Code::external_receipt_absent,
                          "The handoff is consistent at best: nothing says that it is true."});
    }
  } else if (std::optional<Finding> fault = fault_of(*attestation, handoff, world_digest)) {
    findings.push_back(std::move(*fault));
  } else if (attestation->compared != 0) {
    status = LayerStatus::verified;
    detail = qualify(*attestation, findings);
  } else if (findings.empty()) {
    findings.push_back({Code::external_receipt_absent,
                        "The receipt had no file and no probe to compare, so it shows nothing."});
    detail = "the receipt compared nothing";
  }
  return conclude(Layer::external_truth, std::move(findings), status, std::move(detail));
}

}  // namespace babelci::layer
