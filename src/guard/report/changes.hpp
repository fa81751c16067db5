#pragma once

#include <string>
#include <vector>

#include "guard/rules/contract.hpp"
#include "guard/rules/contract_changes.hpp"

/// What `guard authorize` shows the owner. Each is "" when there is nothing to show.
namespace babelci::report {

std::string contract_changes_text(const std::vector<guard::ContractChange>& changes);

/// The evidence commands and probes, which babelci itself will run.
std::string commands_text(const guard::Contract& contract);

}  // namespace babelci::report
