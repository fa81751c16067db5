#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/handoff.hpp"

namespace babelci {

struct PinnedConstraint {
  std::string constraint_id;
  std::optional<std::string> statement_commitment{};
  std::optional<std::string> statement{};
  std::optional<Binding> binding{};
};

/// The owner's record that an item or its pin has ended.
struct Retirement {
  std::string id;
  std::string reason;
  std::optional<std::string> by{};
};

/// How `attest` learns a fact from the world: from `file` through `pointer` or `regex`, or by
/// `run`.
struct Probe {
  std::optional<std::string> id{};
  std::optional<std::string> object_id{};
  std::optional<std::string> file{};
  std::optional<std::string> pointer{};
  std::optional<std::string> regex{};
  std::vector<std::string> run{};
  std::optional<double> timeout_s{};

  bool operator==(const Probe&) const = default;
};

struct TrustedKey {
  std::string name;
  std::string public_key;  ///< Ed25519, as PEM.
};

/// The repository owner's list of what must survive.
struct Expectation {
  std::optional<std::string> task_id{};
  std::optional<std::string> producer{};
  std::optional<std::string> consumer{};
  std::optional<std::string> authority_root{};
  std::optional<std::string> parent_checkpoint_id{};
  std::vector<PinnedConstraint> required_constraints{};
  std::vector<std::string> required_objects{};
  std::vector<std::string> required_decisions{};
  std::vector<std::string> required_unresolved{};
  std::vector<Retirement> retired_constraints{};
  std::vector<Retirement> retired_objects{};
  std::vector<Retirement> retired_decisions{};
  std::vector<Retirement> retired_unresolved{};
  std::vector<Retirement> retired_keys{};  ///< `producer`, `consumer` or `parent_checkpoint_id`.
  std::vector<Probe> probes{};
  std::vector<TrustedKey> trusted_keys{};
  std::vector<Layer> require_layers{};
};

/// An unknown key, a wrong type or another version is an Error, since it would switch a check off.
Result<Expectation> read_expectation(const json::Value& document);

}  // namespace babelci
