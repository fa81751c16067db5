#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::guard {

struct McpName {
  std::string server;  ///< Empty where the host does not tell it.
  std::string tool;
};

/// One call of a tool, as a host reports it.
struct Action {
  std::string tool;
  json::Value input;
  /// What `tool` may stand for, in a host that does not write `mcp__SERVER__TOOL`.
  std::vector<McpName> mcp_names{};
};

/// The name under which a rule's `tool` glob takes the call, so that one rule serves all hosts.
std::optional<std::string> name_under(std::string_view glob, const Action& action);

enum class ToolKind { shell, edit, patch, read_only, babelci, other };

/// Knows the tools of every supported host.
ToolKind kind_of(std::string_view tool);

/// Reads `{"tool": ..., "input": ...}`. `where` is its place, for errors.
Result<Action> read_action(const json::Value& value, const std::string& where = "$");
Action shell_action(std::string command);
/// The action of starting a program with no shell between.
Action program_action(const std::vector<std::string>& argv);

/// What the action runs, reads and writes. A tool that is no shell is one step with no words.
shell::Reading read_steps(const Action& action, const shell::Surroundings& surroundings,
                          shell::Wrappers wrappers = {});

/// The input without what a host adds to describe one call of a shell.
std::string essence_of(const Action& action);

}  // namespace babelci::guard
