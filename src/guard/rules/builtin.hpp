#pragma once

#include "core/base/audience.hpp"
#include "guard/rules/contract.hpp"

/// What holds under every contract.
namespace babelci::guard {

inline constexpr const char* authorization_rule = "builtin:authorization";
inline constexpr const char* default_rule = "builtin:default";
inline constexpr const char* unreadable_rule = "builtin:unreadable";
inline constexpr const char* owner_rule = "builtin:owner-commands";
inline constexpr const char* protected_rule = "builtin:protected-files";
/// Makes an action with `--key` run once when no rule of the contract does.
inline constexpr const char* key_rule = "builtin:key";

/// One of babelci's own commands.
struct OwnCommand {
  std::string_view name;
  Audience audience;
  std::string_view owner_options{};  ///< Separated by spaces.
};

/// What the built-in rules know of babelci itself.
struct Installation {
  std::vector<OwnCommand> commands;
  std::vector<std::string_view> hook_settings;  ///< Globs.
};

/// Blocks writes to the files that the checks rest on.
Rule protected_files_rule(const Installation& installation, const std::string& memory_folder);

/// One blocking rule for each command that only the owner may run.
std::vector<Rule> owner_command_rules(const Installation& installation);

/// Whether a step that matched one of those rules is harmless after all.
bool is_exempt(const shell::Step& step, std::string_view root);

/// Whether the step is one of babelci's commands for agents.
bool is_agent_command(const shell::Step& step, const Installation& installation);

}  // namespace babelci::guard
