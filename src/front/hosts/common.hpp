#pragma once

#include "front/hosts/host.hpp"

/// What the adapters share.
namespace babelci::hooks {

/// Claude Code's reply format, which other hosts adopted.
json::Object encode_as_claude(const Reply& reply, std::string_view event);

bool is_shell_call(const Event& event);
/// The outcome that a line such as `Exit code: 2` gives, if it starts with `label`.
std::optional<guard::Outcome> outcome_after(std::string_view label, std::string_view line);
/// The outcome that an exit status gives, if the value is a number.
std::optional<guard::Outcome> outcome_of_status(const json::Value& status);

/// The outcome of a tool that has ended, by a result in MCP's form.
guard::Outcome outcome_of_result(const json::Value& result);

/// Each way to read a name as a server's and a tool's, joined by `separator`.
std::vector<guard::McpName> mcp_names_in(std::string_view name, char separator);

/// A JSON file of the project, or null when it is absent or unreadable.
json::Value settings_or_null(const os::Project& project, std::string_view file);
/// The first of the files that sets `disableAllHooks`, as a place, if it sets it to true.
std::string all_hooks_disabled(const os::Project& project,
                               std::initializer_list<std::string_view> files);

}  // namespace babelci::hooks
