#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "babelci/json.hpp"

namespace babelci {

enum class Layer {
  structure,
  identity,
  checkpoint,
  provenance,
  retained_constraints,
  conflicts,
  authority_agreement,
  external_truth,
};

struct LayerInfo {
  Layer layer;
  std::string_view name;
  std::string_view establishes;
  std::string_view cannot_establish;
};

/// In the order that they run.
std::span<const LayerInfo> layers();
const LayerInfo& info(Layer layer);
std::optional<Layer> layer_named(std::string_view name);

/// Later releases add codes at the end.
enum class Code {
  contract_version_mismatch,
  schema_violation,
  malformed_digest,
  task_identity_mismatch,
  producer_identity_mismatch,
  consumer_identity_mismatch,
  checkpoint_commitment_mismatch,
  checkpoint_replay,
  provenance_root_mismatch,
  provenance_root_undeclared,
  provenance_edge_dangling,
  provenance_chain_broken,
  provenance_cycle,
  alias_not_bijective,
  alias_target_missing,
  retained_constraint_missing,
  retained_constraint_modified,
  retained_constraint_weakened,
  required_object_missing,
  required_decision_missing,
  unresolved_issue_undeclared,
  summary_commitment_mismatch,
  duplicate_object_conflict,
  duplicate_id_conflict,
  decision_supersedes_missing,
  decision_supersedes_cycle,
  silence_unattested,
  authority_disagreement,
  authority_commitment_mismatch,
  authority_single_encoding,
  external_receipt_absent,
  external_receipt_world_mismatch,
  external_receipt_rejected,
  external_receipt_unsigned,
  external_receipt_signature_invalid,
  external_receipt_untrusted,
  external_receipt_partial,
  layer_not_established,
};

enum class Severity { fail, note };

struct CodeInfo {
  Code code;
  std::string_view name;  ///< Such as `RETAINED_CONSTRAINT_MISSING`.
  Severity severity;
  std::string_view meaning;
  std::string_view cure;
};

std::span<const CodeInfo> codes();
const CodeInfo& info(Code code);

/// One thing that a layer found.
struct Finding {
  Code code;
  std::string detail;
  std::string where{};  ///< A JSON path in the handoff, if there is a place.
  std::optional<json::Value> expected{};
  std::optional<json::Value> received{};  ///< Null when the thing is absent.
  std::optional<std::string> received_statement{};
  Position position{};
};

}  // namespace babelci
