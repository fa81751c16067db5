#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::guard {

/// What a constraint forbids, as it was typed.
struct Prohibition {
  std::vector<std::string> commands;  ///< Each as shell words: `git push`.
  std::vector<std::string> any_arg;   ///< Narrows each of the commands.
  std::vector<std::string> writes;

  bool empty() const { return commands.empty() && any_arg.empty() && writes.empty(); }
};

/// Appends a blocking rule for each command and one for the paths, and gives the ids of those that
/// are new. `contract` must be a valid one.
Result<std::vector<std::string>> add_rules(json::Value& contract, const std::string& constraint,
                                           const Prohibition& prohibition);

}  // namespace babelci::guard
