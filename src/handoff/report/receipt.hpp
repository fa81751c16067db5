#pragma once

#include "core/report/style.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::report {

/// "ACCEPTED", "REJECTED", or "NOTHING COMPARED".
std::string_view receipt_verdict(const receipt::Receipt& receipt);

/// What was compared, and which facts were not.
std::string receipt_text(const receipt::Receipt& receipt, std::string_view source,
                         const Style& style);

}  // namespace babelci::report
