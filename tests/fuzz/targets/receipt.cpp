#include "handoff/receipt/receipt.hpp"

#include "core/crypto/base64.hpp"
#include "fixtures.hpp"
#include "handoff/report/receipt.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

using Trust = Attestation::Trust;

void require_signing_round_trips(const json::Value& statement, const crypto::PrivateKey& key,
                                 const std::vector<receipt::Signer>& trusted) {
  const Result<receipt::Receipt> read = receipt::read_statement(statement);
  if (refused(read)) return;
  require_printable(report::receipt_text(*read, "handoff.json", {}));
  const json::Value written = receipt::to_statement(*read);
  require(
      receipt::to_statement(required(receipt::read_statement(written), "it reads back")) == written,
      "reading loses nothing");
  const Attestation opened =
      required(receipt::open(receipt::sign(statement, key), trusted), "a signed receipt opens");
  require(opened.trust == Trust::trusted_key && opened.findings == read->findings() &&
              opened.handoff_digest == read->handoff_digest,
          "a signed receipt says what its statement did");
  require_presentable(verify(sample_handoff(), {nullptr, &opened}));
}

}  // namespace

void try_receipt(std::string_view bytes) {
  require(crypto::base64_decode(crypto::base64_encode(bytes)) == bytes, "base64 reads back");
  const Result<json::Value> document = json::parse(bytes);
  if (refused(document)) return;

  // No seed is signed with this key.
  static const crypto::PrivateKey key(std::string(crypto::ed25519_key_size, 'k'));
  static const std::vector<receipt::Signer> trusted{{"owner", key.public_key()}};
  const Result<Attestation> opened = receipt::open(*document, trusted);
  if (refused(opened)) return;
  require(opened->trust != Trust::trusted_key, "only the key's holder is trusted");
  const Verification verification =
      verify(sample_handoff(), {nullptr, &*opened, {Layer::external_truth}});
  require(!verification.passed(), "an untrusted receipt establishes nothing");
  require_presentable(verification);
  require_signing_round_trips(*document, key, trusted);
}

}  // namespace babelci::fuzz
