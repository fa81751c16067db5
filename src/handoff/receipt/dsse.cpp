#include <algorithm>

#include "core/base/try.hpp"
#include "core/crypto/base64.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::receipt {
namespace {

using json::Node;
using Trust = Attestation::Trust;

constexpr std::string_view payload_type = "application/vnd.in-toto+json";
/// A key id is the public key itself. It never grants trust: it only tells a stranger's sound
/// signature from a broken one.
constexpr std::string_view key_id_prefix = "ed25519:";
constexpr std::size_t most_signatures = 16;

struct Signature {
  std::string key_id;
  std::string bytes;
};

std::string signed_bytes(std::string_view type, std::string_view body) {
  return text::format("DSSEv1 {} {} {} {}", type.size(), type, body.size(), body);
}

std::string decoded(const Node& node) {
  std::optional<std::string> bytes = crypto::base64_decode(node.text());
  if (!bytes) node.fail("is not base64");
  return bytes.value_or("");
}

Attestation refusal(const std::vector<Signature>& signatures, const std::string& message) {
  for (const Signature& signature : signatures) {
    const bool names_key = signature.key_id.starts_with(key_id_prefix);
    const auto raw = names_key
                         ? crypto::base64_decode(signature.key_id.substr(key_id_prefix.size()))
                         : std::nullopt;
    if (!raw || crypto::PublicKey{*raw}.verifies(message, signature.bytes)) {
      return {.trust = Trust::untrusted_key,
              .signer = signature.key_id.empty() ? "an unnamed key" : signature.key_id};
    }
  }
  return {.trust = Trust::invalid_signature};
}

Result<Attestation> open_envelope(const json::Value& document, const std::vector<Signer>& trusted) {
  Status status;
  const Node root(document, status);
  const std::string type = root["payloadType"].text();
  const std::string body = decoded(root["payload"]);
  std::vector<Signature> signatures;
  if (document["signatures"].items().size() > most_signatures) {
    root["signatures"].fail(text::format("has more than the limit of {}", most_signatures));
  }
  TRY(status);
  for (const Node& entry : root["signatures"].items()) {
    signatures.push_back({std::string(entry["keyid"].value().text()), decoded(entry["sig"])});
  }
  TRY(status);

  const std::string message = signed_bytes(type, body);
  const auto signer = std::find_if(trusted.begin(), trusted.end(), [&](const Signer& candidate) {
    return std::any_of(signatures.begin(), signatures.end(), [&](const Signature& signature) {
      return candidate.key.verifies(message, signature.bytes);
    });
  });
  if (signer == trusted.end()) return refusal(signatures, message);
  if (type != payload_type) return Error{"is not an in-toto Statement", "", "$.payloadType"};

  const Result<json::Value> statement = json::parse(body);
  const Result<Receipt> receipt = statement ? read_statement(*statement) : statement.error();
  if (!receipt) return Error{describe(receipt.error()), receipt.error().hint, "$.payload"};
  Attestation attestation = receipt->attestation(Trust::trusted_key);
  attestation.signer = signer->name;
  return attestation;
}

Result<Attestation> open_either(const json::Value& document, const std::vector<Signer>& trusted) {
  if (is_signed(document)) return open_envelope(document, trusted);
  return TRY(read_statement(document)).attestation(Trust::unsigned_file);
}

}  // namespace

json::Value sign(const json::Value& statement, const crypto::PrivateKey& key) {
  const std::string body = json::canonical(statement);
  const json::Object signature{
      {"keyid", std::string(key_id_prefix) + crypto::base64_encode(key.public_key().raw)},
      {"sig", crypto::base64_encode(key.sign(signed_bytes(payload_type, body)))}};
  return json::Object{{"payloadType", payload_type},
                      {"payload", crypto::base64_encode(body)},
                      {"signatures", json::Array{signature}}};
}

Result<std::vector<Signer>> trusted_signers(const Expectation& expectation) {
  std::vector<Signer> signers;
  for (const TrustedKey& trusted : expectation.trusted_keys) {
    const Result<crypto::PublicKey> key = crypto::PublicKey::from_pem(trusted.public_key);
    if (!key) {
      return Error{key.error().message, key.error().hint,
                   json::item_path("$.trusted_keys", signers.size()) + ".public_key"};
    }
    signers.push_back({trusted.name, *key});
  }
  return signers;
}

bool is_signed(const json::Value& document) {
  return !document["payload"].is_null() || !document["signatures"].is_null();
}

Result<Attestation> open(const json::Value& document, const std::vector<Signer>& trusted) {
  Result<Attestation> attestation = open_either(document, trusted);
  if (attestation || !attestation.error().hint.empty()) return attestation;
  Error error = attestation.error();
  error.hint = "The receipt is damaged. Run `babelci attest` again, or remove it.";
  return error;
}

}  // namespace babelci::receipt
