#include "babelci/verify.hpp"

#include "core/base/parallel.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"
#include "handoff/verify/positions.hpp"

namespace babelci {
namespace {

std::optional<std::string> if_read(const std::string& id) {
  return id.empty() ? std::nullopt : std::optional(id);
}

bool is_vouched_for(const Attestation* attestation) {
  return attestation != nullptr && attestation->compared != 0 &&
         (attestation->trust == Attestation::Trust::trusted_key ||
          attestation->trust == Attestation::Trust::this_run);
}

void enforce(LayerReport& report, const VerifyOptions& options) {
  if (report.status == LayerStatus::failed) return;
  const bool only_unsigned = report.layer == Layer::external_truth &&
                             report.status == LayerStatus::verified &&
                             !is_vouched_for(options.attestation);
  if (report.status == LayerStatus::verified && !only_unsigned) return;
  report.findings.push_back(
      {Code::layer_not_established,
       text::format("The layer \"{}\" is required, but {}.", info(report.layer).name,
                    only_unsigned ? "its receipt is unsigned" : "nothing establishes it"),
       "", "verified", only_unsigned ? "unsigned" : "not established"});
  report.status = LayerStatus::failed;
}

/// The seven layers that need a well-formed handoff.
void run_layers(const Handoff& handoff, const VerifyOptions& options, Verification& result) {
  const Expectation* const expectation = options.expectation;
  const world::ValueCommitments values = world::commit_values(handoff);
  const Aliases aliases(handoff);
  world::Encodings encodings;
  std::string state_digest;
  LayerReport provenance{};
  LayerReport conflicts{};
  run_all(world::is_large(handoff),
          {[&] { encodings.relations = world::encode_relation_join(handoff, values); },
           [&] { encodings.tree = world::encode_document_tree(handoff, values); },
           [&] { state_digest = world::state_digest(handoff, values); },
           [&] { provenance = layer::provenance(handoff, expectation, aliases); },
           [&] { conflicts = layer::conflicts(handoff, expectation, aliases); }});

  result.world_digest = encodings.digest();
  result.encodings = {encodings.tree, encodings.relations};
  std::vector<LayerReport>& reports = result.layers;
  reports.push_back(layer::identity(handoff, expectation));
  reports.push_back(layer::checkpoint(handoff, expectation, state_digest));
  reports.push_back(std::move(provenance));
  reports.push_back(
      layer::retained_constraints(handoff, expectation, aliases, result.world_digest));
  reports.push_back(std::move(conflicts));
  reports.push_back(layer::authority_agreement(handoff, encodings));
  reports.push_back(layer::external_truth(handoff, options.attestation, result.world_digest));
  for (const Layer required : options.required_layers) {
    enforce(reports[static_cast<std::size_t>(required)], options);
  }
}

}  // namespace

LayerReport layer::conclude(Layer layer, std::vector<Finding> findings, LayerStatus otherwise,
                            std::string detail) {
  const bool failed = std::any_of(findings.begin(), findings.end(), [](const Finding& finding) {
    return info(finding.code).severity == Severity::fail;
  });
  if (failed) return {layer, LayerStatus::failed, "", std::move(findings)};
  return {layer, otherwise, std::move(detail), std::move(findings)};
}

std::string_view name_of(LayerStatus status) {
  if (status == LayerStatus::not_established) return "not established";
  return status == LayerStatus::verified ? "verified" : "failed";
}

bool Verification::passed() const {
  return !layers.empty() && std::none_of(layers.begin(), layers.end(), [](const auto& report) {
    return report.status == LayerStatus::failed;
  });
}

Verification verify(const HandoffReading& reading, const VerifyOptions& options) {
  const Handoff& handoff = reading.handoff;
  Verification result;
  result.handoff_id = if_read(handoff.handoff_id);
  result.task_id = if_read(handoff.task.task_id);
  result.layers.reserve(layers().size());
  result.layers.push_back(layer::structure(reading));
  if (reading.violations.empty()) run_layers(handoff, options, result);
  return result;
}

Verification verify(const Handoff& handoff, const VerifyOptions& options) {
  const Result<HandoffReading> reading = read_handoff(json::compact(to_json(handoff)));
  if (reading) return verify(*reading, options);
  return verify(HandoffReading{{}, {{Code::schema_violation, reading.error().message, "$"}}},
                options);
}

Result<Verification> verify_text(std::string_view text, const VerifyOptions& options) {
  Verification result = verify(TRY(read_handoff(text)), options);
  add_positions(result, text);
  return result;
}

}  // namespace babelci
