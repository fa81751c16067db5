#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"

/// Edits of a contract as a document, which keep its comments and its order.
namespace babelci::guard {

struct ContractChange {
  enum class Kind { added, removed, changed };

  Kind kind;
  std::string key;  ///< Of the contract, such as `rules` or `default`.
  std::string id;   ///< Of the entry in that list, or "".
  json::Value before;
  json::Value after;
  bool is_looser = false;
};

/// Comments and the order of entries do not count.
std::vector<ContractChange> changes_between(const json::Value& before, const json::Value& after);

/// Removes the rules that enforce a constraint, and gives their ids.
std::vector<std::string> remove_rules_of(json::Value& contract, std::string_view constraint);

}  // namespace babelci::guard
