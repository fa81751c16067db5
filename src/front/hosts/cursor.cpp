// This adapter follows Cursor's documentation, and has not been run in Cursor.

#include "core/json/mend.hpp"
#include "front/hosts/common.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

constexpr Subscription cursor_events[] = {
    {"sessionStart", Moment::start},
    {"preCompact", Moment::compaction},
    {"beforeSubmitPrompt", Moment::prompt, "UserPromptSubmit"},
    {"preToolUse", Moment::before_tool},
    {"postToolUse", Moment::after_tool},
    {"postToolUseFailure", Moment::after_tool},
    {"stop", Moment::stop},
};

json::Object encode_as_cursor(const Reply& reply, std::string_view event) {
  using Ruling = Reply::Ruling;
  if (reply.ruling == Ruling::block_stop) return {{"followup_message", reply.reason}};
  if (reply.ruling != Ruling::none) {
    return {
        {"permission", "deny"}, {"agent_message", reply.reason}, {"user_message", reply.reason}};
  }
  if (event == "beforeSubmitPrompt") return {{"continue", true}};
  if (reply.context.empty()) return {};
  return {{"additional_context", reply.context}};
}

bool cursor_has_sent(const Event& event) { return !event.fields["cursor_version"].is_null(); }

guard::Action cursor_action(const Event& event, const std::string& folder) {
  constexpr std::string_view mcp_prefix = "MCP:";
  guard::Action action = plain_action(event, folder);
  action.input = json::unquoted(action.input);
  if (action.tool.starts_with(mcp_prefix)) {
    action.mcp_names.push_back(
        {text_of(event.fields["mcp_server_name"]), action.tool.substr(mcp_prefix.size())});
  }
  return action;
}

Outcome cursor_outcome(const Event& event) {
  const json::Value& fields = event.fields;
  if (event.name.ends_with("Failure")) {
    const std::string_view type = fields["failure_type"].text();
    if (type == "permission_denied") return Outcome::failed;
    if (type == "timeout" || is_true(fields["is_interrupt"])) return Outcome::unknown;
    return guard::outcome_of_error(fields["error_message"].text());
  }
  const json::Value output = json::unquoted(fields["tool_output"]);
  if (is_shell_call(event)) return outcome_of_status(output["exitCode"]).value_or(Outcome::unknown);
  return outcome_of_result(output);
}

}  // namespace

extern constinit const Host cursor{
    .name = "cursor",
    .title = "Cursor",
    .wiring = {.file = ".cursor/hooks.json", .layout = Wiring::Layout::flat},
    .places = {.signs = ".cursor .cursorrules",
               .notes = "AGENTS.md",
               .folder = ".cursor",
               .user_file = "hooks.json"},
    .protected_files = ".cursor/hooks.json ~/.cursor/hooks.json",
    .subscriptions = cursor_events,
    .root_variable = "CURSOR_PROJECT_DIR",
    .trust_step = "Open the project's root in Cursor, and trust the workspace when it asks.",
    .can_ask = false,  // It would run the tool.
    .translates_replies = true,
    .shows_notices = false,
    .takes_context_at_prompt = false,
    .context_cap = 9'800,  // It states none.
    .encode = encode_as_cursor,
    .silence = "{}\n",
    .has_sent = cursor_has_sent,
    .action = cursor_action,
    .outcome = cursor_outcome};

}  // namespace babelci::hooks
