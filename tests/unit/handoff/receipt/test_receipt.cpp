#include "core/crypto/base64.hpp"
#include "handoff/receipt/receipt.hpp"
#include "handoff/world/world.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

using namespace babelci;
using Trust = Attestation::Trust;

namespace {

struct Signed {
  Handoff handoff = test::full_handoff();
  crypto::PrivateKey key{std::string(crypto::ed25519_key_size, 'k')};
  std::vector<receipt::Signer> trusted{{"ci", key.public_key()}};
  receipt::Receipt receipt{*world::encode(handoff).digest(),
                           world::handoff_digest(handoff),
                           {{"a", "SHA-256", true}},
                           {},
                           {},
                           "now"};
  json::Value envelope = receipt::sign(to_statement(receipt), key);

  LayerStatus status(const Attestation& attestation) const {
    return verify(handoff, {nullptr, &attestation, {Layer::external_truth}}).layers.back().status;
  }
};

}  // namespace

TEST_CASE("no change to one byte of a payload or its signature is accepted", "[handoff/receipt]") {
  const Signed given;
  REQUIRE(given.status(test::must(receipt::open(given.envelope, given.trusted))) ==
          LayerStatus::verified);
  std::mt19937 random(4);
  for (const bool in_signature : {false, true}) {
    json::Value envelope = given.envelope;
    json::Object& top = *envelope.object();
    json::Value& field = in_signature
                             ? *top.find("signatures")->array()->at(0).object()->find("sig")
                             : *top.find("payload");
    const std::string original = *crypto::base64_decode(field.text());
    for (std::size_t at = 0; at < original.size(); ++at) {
      std::string changed = original;
      changed[at] = static_cast<char>(changed[at] ^ static_cast<char>(1 + random() % 255));
      field = crypto::base64_encode(changed);
      CHECK(test::must(receipt::open(envelope, given.trusted)).trust == Trust::invalid_signature);
    }
  }
}

TEST_CASE("trust comes from the owner's keys alone", "[handoff/receipt]") {
  const Signed given;
  CHECK(test::must(receipt::open(given.envelope, {})).trust == Trust::untrusted_key);
  json::Value edited = given.envelope;
  edited.object()->set("payloadType", "text/plain");
  CHECK(test::must(receipt::open(edited, given.trusted)).trust == Trust::invalid_signature);
  edited = given.envelope;
  edited.object()->set("signatures", json::Array());
  CHECK(test::must(receipt::open(edited, given.trusted)).trust == Trust::invalid_signature);
  const Attestation stripped =
      test::must(receipt::open(to_statement(given.receipt), given.trusted));
  CHECK(stripped.trust == Trust::unsigned_file);
  CHECK(given.status(stripped) == LayerStatus::failed);
}

TEST_CASE("a signed receipt covers what the digests do not", "[handoff/receipt]") {
  Signed given;
  const Attestation attestation = given.receipt.attestation(Trust::trusted_key);
  given.handoff.unresolved[0].statement = "Other words.";
  CHECK(given.status(attestation) == LayerStatus::failed);
}

TEST_CASE("a receipt that compared nothing establishes nothing", "[handoff/receipt]") {
  Signed given;
  given.receipt.comparisons.clear();
  CHECK(given.status(given.receipt.attestation(Trust::trusted_key)) == LayerStatus::failed);
}

TEST_CASE("a damaged receipt or key is an error that names a cure", "[handoff/receipt]") {
  const Signed given;
  json::Value lying = to_statement(given.receipt);
  lying.object()->find("predicate")->object()->set("accepted", false);
  for (const json::Value& damaged :
       {test::parsed("[]"), test::parsed(R"({"payload": "*", "payloadType": "x"})"), lying}) {
    const Result<Attestation> result = receipt::open(damaged, given.trusted);
    REQUIRE_FALSE(result);
    CHECK(test::contains(result.error().hint, "babelci attest"));
  }
  CHECK(test::must(crypto::PrivateKey::from_pem(given.key.pem())).public_key() ==
        given.key.public_key());
  CHECK(test::contains(crypto::PrivateKey::from_pem(given.key.public_key().pem()).error().message,
                       "public key"));
  CHECK(
      test::contains(crypto::PublicKey::from_pem(given.key.pem()).error().message, "private key"));
  CHECK_FALSE(crypto::PrivateKey::from_pem(given.key.pem().substr(0, 50)));
}
