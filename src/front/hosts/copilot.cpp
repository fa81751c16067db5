#include "core/json/mend.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hosts/common.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

constexpr Subscription copilot_events[] = {
    {"sessionStart", Moment::start},
    {"subagentStart", Moment::subagent_start},
    {"preCompact", Moment::compaction},
    {"userPromptSubmitted", Moment::prompt, "UserPromptSubmit"},
    {"preToolUse", Moment::before_tool},
    {"postToolUse", Moment::after_tool},
    {"postToolUseFailure", Moment::after_tool},
    {"agentStop", Moment::stop, "Stop"},
};

json::Object encode_as_copilot(const Reply& reply, std::string_view /*event*/) {
  using Ruling = Reply::Ruling;
  if (reply.ruling == Ruling::block_stop) return {{"decision", "block"}, {"reason", reply.reason}};
  if (reply.ruling != Ruling::none) {
    return {{"permissionDecision", reply.ruling == Ruling::ask ? "ask" : "deny"},
            {"permissionDecisionReason", reply.reason}};
  }
  if (reply.context.empty()) return {};
  return {{"additionalContext", reply.context}};
}

std::string_view copilot_event_name(const Event& event) {
  constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"toolResult", "postToolUse"},     {"error", "postToolUseFailure"},
      {"toolName", "preToolUse"},        {"response", "subagentStop"},
      {"stopReason", "agentStop"},       {"trigger", "preCompact"},
      {"agentName", "subagentStart"},    {"source", "sessionStart"},
      {"prompt", "userPromptSubmitted"}, {"reason", "sessionEnd"}};
  for (const auto& [field, name] : signs) {
    if (!event.fields[field].is_null()) return name;
  }
  return {};
}

/// The variable alone could have been inherited, and another host could gain the field.
bool copilot_has_sent(const Event& event) {
  return !event.fields["timestamp"].is_null() && os::environment("COPILOT_PROJECT_DIR");
}

guard::Action copilot_action(const Event& event, const std::string& folder) {
  guard::Action action = plain_action(event, folder);
  action.input = json::unquoted(action.input);
  action.mcp_names = mcp_names_in(action.tool, '-');
  // Elsewhere these names could mean anything. Its `sql` reaches only the session's own notes.
  if (action.tool == "create") action.tool = "Write";
  if (action.tool == "sql") action.tool = "session_sql";
  return action;
}

Outcome copilot_outcome(const Event& event) {
  const json::Value& fields = event.fields;
  if (!fields["error"].is_null()) return guard::outcome_of_error(json::compact(fields["error"]));
  // Claude Code's hooks get the same fields in another spelling.
  const bool is_native = fields["tool_result"].is_null();
  const json::Value& result = fields[is_native ? "toolResult" : "tool_result"];
  const std::string_view type = result[is_native ? "resultType" : "result_type"].text();
  const std::string_view output =
      text::trim(result[is_native ? "textResultForLlm" : "text_result_for_llm"].text());
  if (type == "denied" || type == "rejected") return Outcome::failed;
  if (type == "failure") return guard::outcome_of_error(output);
  if (type != "success") return Outcome::unknown;
  if (!is_shell_call(event)) return Outcome::succeeded;

  // A command that has ended has a last line such as `<shellId: 0 completed with exit code 3>`.
  constexpr std::string_view label = "with exit code ";
  const std::string_view last = output.substr(output.rfind('\n') + 1);
  const std::size_t status = last.rfind(label);
  if (!last.starts_with('<') || status == std::string_view::npos) return Outcome::unknown;
  return outcome_after(label, last.substr(status)).value_or(Outcome::unknown);
}

std::string copilot_switch(const os::Project& project) {
  return all_hooks_disabled(project,
                            {".github/copilot/settings.local.json", ".github/copilot/settings.json",
                             ".github/hooks/babelci.json"});
}

}  // namespace

extern constinit const Host copilot{
    .name = "copilot",
    .title = "Copilot CLI",
    .wiring = {.file = ".github/hooks/babelci.json",
               .layout = Wiring::Layout::flat,
               .command_key = "bash",
               .timeout_key = "timeoutSec"},
    .places = {.signs = ".github/copilot-instructions.md .github/copilot",
               .notes = "AGENTS.md CLAUDE.md GEMINI.md .github/copilot-instructions.md",
               .folder = ".copilot",
               .variable = "COPILOT_HOME",
               .user_file = "hooks/babelci.json"},
    .protected_files =
        ".github/hooks/babelci.json .github/copilot/settings.json "
        ".github/copilot/settings.local.json ~/.copilot/settings.json "
        "~/.copilot/config.json ~/.copilot/hooks/babelci.json",
    .subscriptions = copilot_events,
    .root_variable = "COPILOT_PROJECT_DIR",
    .trust_step = "Start Copilot CLI in the project's root, and trust the folder when it asks.",
    .can_ask = true,
    .shows_notices = false,
    .takes_context_before_tool = true,
    .writes_transcript_late = true,
    .context_cap = 9'800,
    .encode = encode_as_copilot,
    .name_by_shape = copilot_event_name,
    .has_sent = copilot_has_sent,
    .action = copilot_action,
    .outcome = copilot_outcome,
    .switched_off = copilot_switch};

}  // namespace babelci::hooks
