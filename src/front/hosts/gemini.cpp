#include <algorithm>

#include "core/text/text.hpp"
#include "front/hosts/host.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

// No event follows a compression, so the one before it leaves a mark for the next that can speak.
constexpr Subscription gemini_events[] = {
    {"SessionStart", Moment::start},   {"PreCompress", Moment::compaction},
    {"BeforeAgent", Moment::prompt},   {"BeforeTool", Moment::before_tool},
    {"AfterTool", Moment::after_tool}, {"AfterAgent", Moment::stop},
};

json::Object encode_as_gemini(const Reply& reply, std::string_view event) {
  if (reply.ruling == Reply::Ruling::deny) return {{"decision", "deny"}, {"reason", reply.reason}};
  if (reply.ruling == Reply::Ruling::ask)
    return {{"decision", "ask"}, {"reason", reply.reason}, {"systemMessage", reply.reason}};
  return encode_as_claude(reply, event);
}

/// How the command ended is told in labelled lines after its output. No status means 0.
Outcome outcome_in_trailer(std::string_view content) {
  constexpr std::string_view other_labels[] = {
      "Process Group PGID: ", "Background PIDs: ", "Signal: (none)", "</"};
  const std::vector<std::string_view> lines = text::split(text::trim(content), '\n');
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (std::any_of(std::begin(other_labels), std::end(other_labels),
                    [&](std::string_view label) { return line->starts_with(label); }))
      continue;
    if (line->starts_with("Signal: ")) return Outcome::unknown;
    return outcome_after("Exit Code: ", *line).value_or(Outcome::succeeded);
  }
  return Outcome::succeeded;
}

bool was_left_unfinished(std::string_view content) {
  constexpr std::string_view openings[] = {"Command was cancelled", "Command was automatically",
                                           "Command moved to background", "Command is running"};
  if (content.starts_with('<')) content.remove_prefix(content.find('\n') + 1);
  return std::any_of(std::begin(openings), std::end(openings),
                     [&](std::string_view opening) { return content.starts_with(opening); });
}

Outcome gemini_outcome(const Event& event) {
  const json::Value& response = event.fields["tool_response"];
  if (!response["error"].is_null()) return outcome_of_error(json::compact(response["error"]));
  if (!is_shell_call(event)) return Outcome::succeeded;
  const std::string* const content = response["llmContent"].string();
  if (content == nullptr || is_true(event.fields["tool_input"]["is_background"]) ||
      was_left_unfinished(*content))
    return Outcome::unknown;
  return outcome_in_trailer(*content);
}

std::string gemini_switch(const os::Project& project) {
  const json::Value settings = settings_or_null(project, ".gemini/settings.json");
  return settings["hooksConfig"]["enabled"] == json::Value(false)
             ? "hooksConfig.enabled in .gemini/settings.json"
             : "";
}

}  // namespace

extern constinit const Host gemini{
    .name = "gemini",
    .title = "Gemini CLI",
    .settings_file = ".gemini/settings.json",
    .skill_file = ".agents/skills/babelci/SKILL.md",
    .protected_files = ".gemini/settings.json ~/.gemini/settings.json",
    .subscriptions = gemini_events,
    .timeout_units_per_second = 1000,
    .root_variable = "GEMINI_PROJECT_DIR",
    .contract_test = "[ -e .babel/intent.json ]",
    .trust_step = "Start Gemini CLI in the project's root, and trust the folder when it asks.",
    .escapes_angle_brackets = true,
    .context_cap = 20'000,  // It states none.
    .measure = size_in_bytes,
    .encode = encode_as_gemini,
    .outcome = gemini_outcome,
    .switched_off = gemini_switch,
    .silence = "{}\n"};

}  // namespace babelci::hooks
