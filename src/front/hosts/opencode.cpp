// OpenCode has plugins and no hooks. Ours, in assets/, sends events in Claude Code's format.

#include "front/hosts/common.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

constexpr Subscription opencode_events[] = {
    {"SessionStart", Moment::start},
    {"SubagentStart", Moment::subagent_start},
    {"UserPromptSubmit", Moment::prompt},
    {"PreToolUse", Moment::before_tool},
    {"PostToolUse", Moment::after_tool},
    {"PostToolUseFailure", Moment::after_tool},
    {"Stop", Moment::stop},
};

/// `opencode run` puts quotation marks around an argument that has a space in it.
Prompt opencode_prompt(const Event& event) {
  const std::string_view prompt = event.prompt();
  if (!prompt.starts_with('"')) return plain_prompt(event);
  std::string argument;
  for (std::size_t i = 1; i < prompt.size(); ++i) {
    if (prompt[i] == '"') {
      // What follows on a new line was piped in.
      const std::string_view rest = prompt.substr(i + 1);
      if (!rest.empty() && !rest.starts_with('\n')) break;
      return {std::move(argument), std::string(rest)};
    }
    if (prompt.substr(i).starts_with("\\\"")) ++i;
    argument += prompt[i];
  }
  return plain_prompt(event);
}

guard::Action opencode_action(const Event& event, const std::string& folder) {
  guard::Action action = plain_action(event, folder);
  if (guard::kind_of(action.tool) == guard::ToolKind::other)
    action.mcp_names = mcp_names_in(action.tool, '_');
  return action;
}

Outcome opencode_outcome(const Event& event) {
  if (event.name.ends_with("Failure")) return guard::outcome_of_error(event.fields["error"].text());
  const json::Value& response = event.fields["tool_response"];
  if (is_shell_call(event))
    return outcome_of_status(response["metadata"]["exit"]).value_or(Outcome::unknown);
  return outcome_of_result(response);
}

}  // namespace

extern constinit const Host opencode{
    .name = "opencode",
    .title = "OpenCode",
    .wiring = {.file = ".opencode/plugins/babelci.js",
               .layout = Wiring::Layout::plugin,
               .plugin_asset = "src/front/hosts/assets/opencode.js"},
    .places = {.signs = ".opencode opencode.json opencode.jsonc",
               .notes = "AGENTS.md",
               .folder = ".config/opencode",
               .variable = "XDG_CONFIG_HOME",
               .below_variable = "opencode",
               .user_file = "plugins/babelci.js"},
    .protected_files = ".opencode/plugins/babelci.js ~/.config/opencode/plugins/babelci.js",
    .subscriptions = opencode_events,
    .root_variable = "OPENCODE_PROJECT_DIR",
    .trust_step = "Start OpenCode in the project's root.",
    .can_ask = false,  // A plugin cannot raise a question.
    .forgets_context_on_exit = true,
    .context_cap = 20'000,  // It has none.
    .encode = encode_as_claude,
    .prompt = opencode_prompt,
    .action = opencode_action,
    .outcome = opencode_outcome};

}  // namespace babelci::hooks
