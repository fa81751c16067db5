#pragma once

#include "babelci/expectation.hpp"
#include "babelci/verify.hpp"

namespace babelci {

/// Reads a receipt, signed or not, for VerifyOptions::attestation. A signature counts only when
/// its key is among the expectation's `trusted_keys`. A bad signature is a result, which fails the
/// eighth layer; a damaged document or key is an Error.
Result<Attestation> open_receipt(const json::Value& document, const Expectation* expectation);

}  // namespace babelci
