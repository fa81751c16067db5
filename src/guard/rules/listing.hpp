#pragma once

#include "guard/rules/contract.hpp"

namespace babelci::guard {

struct ListedRule {
  Rule rule;
  const Pack* pack = nullptr;
  /// The file no longer has it as it was, and the owner has yet to authorize that.
  bool is_only_trusted = false;
};

/// The rules of the contracts in force, and of their packs. The first contract is the one on disk.
std::vector<ListedRule> list_rules(const std::vector<const Contract*>& contracts);

}  // namespace babelci::guard
