#include <algorithm>

#include "core/text/text.hpp"
#include "front/hosts/common.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

// PostCompact cannot add context, but SessionStart fires again after a compaction.
constexpr Subscription claude_events[] = {
    {"SessionStart", Moment::start},
    {"SubagentStart", Moment::subagent_start},
    {"UserPromptSubmit", Moment::prompt, "beforeSubmitPrompt"},
    {"PreToolUse", Moment::before_tool},
    {"PostToolUse", Moment::after_tool},
    {"PostToolUseFailure", Moment::after_tool},
    {"Stop", Moment::stop},
};

/// A string's length in JavaScript.
std::size_t size_in_utf16(std::string_view text) {
  std::size_t units = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80U) units += byte >= 0xF0U ? 2 : 1;
  }
  return units;
}

/// The event also fires for notifications and for other agents' messages.
Prompt claude_prompt(const Event& event) {
  constexpr std::string_view openings[] = {"<task-notification",
                                           "<teammate-message",
                                           "<agent-message",
                                           "<cross-session-message",
                                           "<channel ",
                                           "<scheduled-task",
                                           "[SYSTEM NOTIFICATION",
                                           "Another Claude session sent a message",
                                           "Stop hook feedback:"};
  const std::string_view prompt = text::trim(event.prompt());
  const bool is_machines =
      event.source() == "system" || event.source().ends_with("_wakeup") ||
      event.source().ends_with("_event") ||
      std::any_of(std::begin(openings), std::end(openings),
                  [&](std::string_view opening) { return prompt.starts_with(opening); });
  return is_machines ? Prompt() : plain_prompt(event);
}

guard::Action claude_action(const Event& event, const std::string& folder) {
  guard::Action action = plain_action(event, folder);
  // A monitor that listens to a socket runs nothing.
  if (action.tool == "Monitor" && action.input["command"].is_null() &&
      !action.input["ws"].is_null())
    action.input.object()->set("command", "true");
  return action;
}

Outcome claude_outcome(const Event& event) {
  const json::Value& fields = event.fields;
  if (event.name.ends_with("Failure")) {
    if (is_true(fields["is_interrupt"])) return Outcome::unknown;
    const std::string_view error = fields["error"].text();
    return outcome_after("Exit code ", error).value_or(guard::outcome_of_error(error));
  }
  const json::Value& response = fields["tool_response"];
  const bool unfinished = event.tool() == "Monitor" || is_true(response["interrupted"]) ||
                          is_true(fields["tool_input"]["run_in_background"]) ||
                          !response["backgroundTaskId"].is_null();
  if (unfinished) return Outcome::unknown;
  return outcome_of_result(response);
}

std::string claude_switch(const os::Project& project) {
  return all_hooks_disabled(project, {".claude/settings.local.json", ".claude/settings.json"});
}

}  // namespace

extern constinit const Host claude{
    .name = "claude",
    .title = "Claude Code",
    .wiring = {.file = ".claude/settings.json",
               .contract_test = R"([ -e "${CLAUDE_PROJECT_DIR:-.}/.babel/intent.json" ])"},
    .places = {.signs = ".claude CLAUDE.md",
               .notes = "CLAUDE.md .claude/CLAUDE.md",
               .follows_imports = true,
               .reads_only_origin = true,
               .folder = ".claude",
               .variable = "CLAUDE_CONFIG_DIR",
               .user_file = "settings.json"},
    .skill_file = ".claude/skills/babelci/SKILL.md",
    .protected_files = ".claude/settings.json .claude/settings.local.json ~/.claude/settings.json",
    .subscriptions = claude_events,
    .root_variable = "CLAUDE_PROJECT_DIR",
    .trust_step = "Start Claude Code in the project's root, and trust the folder when it asks.",
    .can_ask = true,
    .runs_in_other_hosts = true,
    .takes_context_before_tool = true,
    .context_cap = 9'800,
    .measure = size_in_utf16,
    .encode = encode_as_claude,
    .prompt = claude_prompt,
    .action = claude_action,
    .outcome = claude_outcome,
    .switched_off = claude_switch};

}  // namespace babelci::hooks
