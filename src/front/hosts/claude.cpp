#include "front/hosts/host.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

// PostCompact cannot add context, but SessionStart fires again after a compaction.
constexpr Subscription claude_events[] = {
    {"SessionStart", Moment::start},
    {"SubagentStart", Moment::subagent_start},
    {"UserPromptSubmit", Moment::prompt},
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

Outcome claude_outcome(const Event& event) {
  const json::Value& fields = event.fields;
  if (event.name().ends_with("Failure")) {
    if (is_true(fields["is_interrupt"])) return Outcome::unknown;
    const std::string_view error = fields["error"].text();
    return outcome_after("Exit code ", error).value_or(outcome_of_error(error));
  }
  const json::Value& response = fields["tool_response"];
  const bool unfinished = is_true(response["interrupted"]) ||
                          is_true(fields["tool_input"]["run_in_background"]) ||
                          !response["backgroundTaskId"].is_null();
  if (unfinished) return Outcome::unknown;
  return is_true(response["isError"]) ? Outcome::failed : Outcome::succeeded;
}

std::string claude_switch(const os::Project& project) {
  for (const std::string file : {".claude/settings.local.json", ".claude/settings.json"}) {
    const json::Value settings = settings_or_null(project, file);
    if (const bool* const off = settings["disableAllHooks"].boolean())
      return *off ? "disableAllHooks in " + file : "";
  }
  return {};
}

}  // namespace

extern constinit const Host claude{
    .name = "claude",
    .title = "Claude Code",
    .settings_file = ".claude/settings.json",
    .skill_file = ".claude/skills/babelci/SKILL.md",
    .protected_files = ".claude/settings.json .claude/settings.local.json ~/.claude/settings.json",
    .subscriptions = claude_events,
    .root_variable = "CLAUDE_PROJECT_DIR",
    .contract_test = R"([ -e "${CLAUDE_PROJECT_DIR:-.}/.babel/intent.json" ])",
    .trust_step = "Start Claude Code in the project's root, and trust the folder when it asks.",
    .context_cap = 9'800,
    .measure = size_in_utf16,
    .encode = encode_as_claude,
    .outcome = claude_outcome,
    .switched_off = claude_switch};

}  // namespace babelci::hooks
