#include "babelci/receipt.hpp"
#include "core/base/try.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci {

Result<Attestation> open_receipt(const json::Value& document, const Expectation* expectation) {
  std::vector<receipt::Signer> trusted;
  if (expectation != nullptr && receipt::is_signed(document))
    trusted = TRY(receipt::trusted_signers(*expectation));
  return receipt::open(document, trusted);
}

}  // namespace babelci
