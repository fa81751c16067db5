#pragma once

#include "guard/rules/contract.hpp"

/// What holds under every contract.
namespace babelci::guard {

inline constexpr const char* authorization_rule = "builtin:authorization";
inline constexpr const char* default_rule = "builtin:default";
inline constexpr const char* unreadable_rule = "builtin:unreadable";
inline constexpr const char* owner_rule = "builtin:owner-commands";
/// Makes an action with `--key` run once when no rule of the contract does.
inline constexpr const char* key_rule = "builtin:key";

/// Blocks writes to the files that the checks rest on.
Rule protected_files_rule();
/// One blocking rule for each command that only the owner may run.
std::vector<Rule> owner_command_rules();

/// Whether a step that matched one of those rules is harmless after all.
bool is_exempt(const shell::Step& step, std::string_view root);

/// Whether the step is one of babelci's commands for agents.
bool is_agent_command(const shell::Step& step);

}  // namespace babelci::guard
