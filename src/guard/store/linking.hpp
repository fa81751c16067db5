#pragma once

#include "core/os/project.hpp"
#include "guard/rules/new_rules.hpp"

namespace babelci::app {

/// Whether `link_rules` would succeed. It writes nothing.
Status check_rules(const os::Project& project, const std::string& constraint,
                   const guard::Prohibition& prohibition);

/// Adds the rules that enforce a constraint to the contract, which is created if need be. Gives
/// the ids of those that were not there already.
Result<std::vector<std::string>> link_rules(const os::Project& project,
                                            const std::string& constraint,
                                            const guard::Prohibition& prohibition);

}  // namespace babelci::app
