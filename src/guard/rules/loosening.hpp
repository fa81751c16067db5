#pragma once

#include "babelci/json.hpp"

namespace babelci::guard {

/// Whether a change may let through what was stopped before. It is of one of the contract's keys,
/// or of one entry in that key's list, and a side that is absent is null. What cannot be told to be
/// tighter counts as looser. `contract` is the whole, as it is afterwards.
bool loosens(std::string_view key, const json::Value& before, const json::Value& after,
             const json::Value& contract);

}  // namespace babelci::guard
