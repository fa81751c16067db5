#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/os/project_files.hpp"
#include "guard/rules/new_rules.hpp"
#include "guard/rules/records.hpp"

/// The owner's edits of the contract. Hold a ProjectWriter from the preparing to the writing.
namespace babelci::app {

struct ContractEdit {
  std::vector<std::string> rules{};    ///< The ids of those added or removed.
  std::optional<os::FileEdit> file{};  ///< Empty when the file stays as it is.
  /// The result, where an authorization carries over to it.
  std::optional<guard::Authorized> authorized{};
  std::vector<std::string> notes{};  ///< For the user.
};

/// Adds the rules that enforce a constraint. The contract is created if need be.
Result<ContractEdit> add_rules_for(const os::Project& project, const std::string& constraint,
                                   const guard::Prohibition& prohibition);

/// Removes the rules that enforce a constraint.
Result<ContractEdit> remove_rules_for(const os::Project& project, const std::string& constraint);

/// Ends one rule, a pack's rule or a pack, and writes the contract. Empty when no such is in force.
Result<std::optional<ContractEdit>> retire_rule(const os::Project& project, const std::string& id,
                                                const std::string& reason);

/// Call it before the file is written. A kill in between then leaves the old file, which stays
/// authorized.
Status carry_authorization(const os::Project& project, const ContractEdit& edit);

/// An Error, with its JSON path, when a document is no contract.
Status check_contract(const json::Value& document);

}  // namespace babelci::app
