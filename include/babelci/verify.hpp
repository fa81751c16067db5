#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/expectation.hpp"
#include "babelci/handoff.hpp"

namespace babelci {

enum class LayerStatus { verified, failed, not_established };

/// "verified", "failed" or "not established".
std::string_view name_of(LayerStatus status);

struct LayerReport {
  Layer layer;
  LayerStatus status;
  std::string detail{};
  std::vector<Finding> findings{};
};

struct Verification {
  std::optional<std::string> handoff_id;
  std::optional<std::string> task_id;
  /// All eight, or `structure` alone when it failed.
  std::vector<LayerReport> layers;
  /// Empty when structure failed or the two encoders differ.
  std::optional<std::string> world_digest;
  std::vector<Authority> encodings;

  bool passed() const;
};

/// What a receipt beside the handoff says, once its signature has been examined.
struct Attestation {
  enum class Trust {
    unsigned_file,
    invalid_signature,
    untrusted_key,
    trusted_key,
    this_run,  ///< The caller has just made the comparison itself.
  };

  Trust trust = Trust::unsigned_file;
  std::string signer{};
  std::string world_digest{};
  std::string handoff_digest{};  ///< Of the whole canonical handoff.
  bool accepted = false;
  std::vector<std::string> findings{};
  std::size_t compared = 0;
  std::vector<std::string> unchecked{};  ///< Facts that nothing compared with the world.
};

struct VerifyOptions {
  /// Without one, nothing can be found to be missing.
  const Expectation* expectation = nullptr;
  const Attestation* attestation = nullptr;
  /// Layers that fail when they are not established. The expectation's own `require_layers` count
  /// only when the caller passes them here, since an agent in mid-task has no key to meet them.
  std::vector<Layer> required_layers{};
};

/// Runs the eight layers.
Verification verify(const HandoffReading& reading, const VerifyOptions& options = {});

/// For a handoff that was built in code, whose structure has still to be checked.
Verification verify(const Handoff& handoff, const VerifyOptions& options = {});

/// Reads and verifies a document. Findings get their line and column.
Result<Verification> verify_text(std::string_view text, const VerifyOptions& options = {});

}  // namespace babelci
