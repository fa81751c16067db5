#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/verify.hpp"
#include "core/crypto/ed25519.hpp"

/// A receipt is an in-toto Statement; a signed one is that inside a DSSE envelope.
namespace babelci::receipt {

/// One thing that was held against the world.
struct Comparison {
  std::string subject;  ///< `artifacts[PATH]`, `objects[ID]` or `probes[ID]`.
  std::string method;
  bool agrees = false;
  std::string problem{};
};

struct Tree {
  std::optional<std::string> commit;
  bool dirty = false;
};

struct Receipt {
  std::string world_digest;
  std::string handoff_digest;
  std::vector<Comparison> comparisons{};
  std::vector<std::string> unchecked{};  ///< The ids of objects that no probe covers.
  std::optional<Tree> tree{};            ///< Empty outside git.
  std::string attested_at{};

  /// What disagreed, one line each. The receipt accepts when there is nothing.
  std::vector<std::string> findings() const;
  Attestation attestation(Attestation::Trust trust) const;
};

json::Value to_statement(const Receipt& receipt);
Result<Receipt> read_statement(const json::Value& statement);

json::Value sign(const json::Value& statement, const crypto::PrivateKey& key);

struct Signer {
  std::string name;
  crypto::PublicKey key;
};

/// The expectation's trusted keys. An Error has the JSON path of the one that is no key.
Result<std::vector<Signer>> trusted_signers(const Expectation& expectation);

bool is_signed(const json::Value& document);

/// Reads a receipt, signed or not. A bad signature is a result; a damaged document is an Error.
/// The payload is not looked at unless a trusted key signed it.
Result<Attestation> open(const json::Value& document, const std::vector<Signer>& trusted);

}  // namespace babelci::receipt
