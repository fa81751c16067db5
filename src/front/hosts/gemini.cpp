#include <algorithm>
#include <deque>

#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hosts/common.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

// No event follows a compression, and the one before it comes before every call to the model.
constexpr Subscription gemini_events[] = {
    {"SessionStart", Moment::start},   {"PreCompress", Moment::compaction},
    {"BeforeAgent", Moment::prompt},   {"BeforeTool", Moment::before_tool},
    {"AfterTool", Moment::after_tool}, {"AfterAgent", Moment::stop},
};

json::Object encode_as_gemini(const Reply& reply, std::string_view event) {
  if (reply.ruling == Reply::Ruling::deny) return {{"decision", "deny"}, {"reason", reply.reason}};
  if (reply.input.is_null()) return encode_as_claude(reply, event);
  return {
      {"hookSpecificOutput", json::Object{{"hookEventName", event}, {"tool_input", reply.input}}}};
}

/// With `-p`, the prompt is the start hook's context, then any piped input, then the argument.
Prompt gemini_prompt(const Event& event) {
  constexpr std::string_view context_end = "</hook_context>";
  std::string_view prompt = event.prompt();
  prompt = prompt.substr(0, prompt.find("--- Content from referenced files ---"));
  const std::size_t end = prompt.find(context_end);
  if (!prompt.starts_with("<hook_context>") || end == std::string_view::npos)
    return {std::string(prompt)};
  prompt = text::trim(prompt.substr(end + context_end.size()));
  const std::size_t gap = prompt.rfind("\n\n");
  if (gap == std::string_view::npos) return {std::string(prompt)};
  return {std::string(prompt.substr(gap + 2)), std::string(prompt.substr(0, gap))};
}

/// The files below a folder whose paths end so, the nearest first. Gemini CLI looks in 50 folders
/// that git does not ignore, and this looks in more, since it does not know which those are.
json::Array files_ending_in(std::string_view ending, const std::string& top) {
  constexpr std::size_t most_folders = 2'000;
  const std::string_view wanted = ending.substr(ending.rfind('/') + 1);
  json::Array found;
  std::deque<std::string> folders{top};
  for (std::size_t seen = 0; !folders.empty() && seen < most_folders; ++seen) {
    const std::string folder = std::move(folders.front());
    folders.pop_front();
    const std::string file = os::join(folder, wanted);
    if (file.ends_with(ending) && os::exists(file)) found.emplace_back(file);
    for (const std::string& name : os::folders_in(folder)) {
      if (name != ".git" && name != "node_modules") folders.push_back(os::join(folder, name));
    }
  }
  return found;
}

/// Gemini CLI mends a path that names no file, after the hook has run.
void follow_mended_path(guard::Action& action, const std::string& folder) {
  std::string path(action.input["file_path"].text());
  if (path.empty() || os::exists(os::join(folder, path))) return;
  json::Array candidates;
  if (path.starts_with('@')) {
    candidates.emplace_back(path);
    path.erase(0, path.find_first_not_of("@/"));
    candidates.insert(candidates.begin(), json::Value(path));
  }
  const bool is_searched_for = action.tool == "replace" && !path.starts_with('/') &&
                               !path.empty() && !os::exists(os::join(folder, path));
  if (json::Array found = is_searched_for ? files_ending_in(path, folder) : json::Array();
      !found.empty())
    candidates = std::move(found);
  if (candidates.empty()) return;
  action.input.object()->set("file_path", candidates.front());
  if (candidates.size() > 1) action.input.object()->set("paths", std::move(candidates));
}

guard::Action gemini_action(const Event& event, const std::string& folder) {
  guard::Action action = plain_action(event, folder);
  const json::Value& mcp = event.fields["mcp_context"];
  if (!mcp["server_name"].text().empty()) {
    action.mcp_names.push_back({text_of(mcp["server_name"]), text_of(mcp["tool_name"])});
  } else if (action.tool.starts_with("mcp_")) {
    action.mcp_names = mcp_names_in(std::string_view(action.tool).substr(4), '_');
  } else {
    follow_mended_path(action, folder);
  }
  return action;
}

/// How the command ended is told in labelled lines after its output. No status means 0. A summary
/// of the output has no such lines.
std::optional<Outcome> outcome_in_trailer(std::string_view content) {
  constexpr std::string_view other_labels[] = {
      "Process Group PGID: ", "Background PIDs: ", "Signal: (none)"};
  const std::vector<std::string_view> lines = text::split(text::trim(content), '\n');
  std::optional<Outcome> outcome;
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (std::any_of(std::begin(other_labels), std::end(other_labels),
                    [&](std::string_view label) { return line->starts_with(label); })) {
      outcome = Outcome::succeeded;
    } else if (line->starts_with("Signal: ")) {
      return Outcome::unknown;
    } else if (!line->starts_with("</")) {
      const std::optional<Outcome> stated = outcome_after("Exit Code: ", *line);
      return stated ? stated : outcome;
    }
  }
  return outcome;
}

std::optional<Outcome> outcome_by_opening(std::string_view content) {
  constexpr std::pair<std::string_view, Outcome> openings[] = {
      {"Command was cancelled", Outcome::unknown},
      {"Command was automatically", Outcome::unknown},
      {"Command moved to background", Outcome::unknown},
      {"Command is running", Outcome::unknown},
      {"Command injection detected", Outcome::failed}};
  if (content.starts_with('<')) content.remove_prefix(content.find('\n') + 1);
  for (const auto& [opening, outcome] : openings) {
    if (content.starts_with(opening)) return outcome;
  }
  return std::nullopt;
}

Outcome gemini_outcome(const Event& event) {
  const json::Value& response = event.fields["tool_response"];
  const json::Value& error = response["error"];
  // It may now run the command again, without asking the hooks.
  if (error["type"].text() == "sandbox_expansion_required") return Outcome::unknown;
  if (!error.is_null()) {
    // The message of an MCP error quotes the call's arguments before the server's answer.
    const std::string message = json::compact(error);
    const std::size_t answer = message.find(" with response: ");
    return guard::outcome_of_error(message.substr(answer == std::string::npos ? 0 : answer));
  }
  if (!is_shell_call(event)) return Outcome::succeeded;
  if (is_true(event.tool_input()["is_background"])) return Outcome::unknown;
  const std::string_view content = response["llmContent"].text();
  for (const std::optional<Outcome> stated :
       {outcome_by_opening(content), outcome_in_trailer(content),
        outcome_after("Command exited with code: ", response["returnDisplay"].text())}) {
    if (stated) return *stated;
  }
  return Outcome::unknown;
}

std::string gemini_switch(const os::Project& project) {
  const json::Value settings = settings_or_null(project, ".gemini/settings.json");
  const json::Value& config = settings["hooksConfig"];
  if (config["enabled"] == json::Value(false))
    return "hooksConfig.enabled in .gemini/settings.json";
  for (const json::Value& name : config["disabled"].items()) {
    if (name.text().find("babelci hook run") != std::string_view::npos)
      return "hooksConfig.disabled in .gemini/settings.json";
  }
  return {};
}

}  // namespace

extern constinit const Host gemini{
    .name = "gemini",
    .title = "Gemini CLI",
    .wiring = {.file = ".gemini/settings.json", .timeout_units_per_second = 1000},
    .places = {.signs = ".gemini GEMINI.md",
               .notes = "GEMINI.md",
               .follows_imports = true,
               .reads_only_origin = true,
               .folder = ".gemini",
               .variable = "GEMINI_CLI_HOME",
               .below_variable = ".gemini",
               .user_file = "settings.json"},
    .protected_files = ".gemini/settings.json ~/.gemini/settings.json",
    .subscriptions = gemini_events,
    .root_variable = "GEMINI_PROJECT_DIR",
    .trust_step = "Start Gemini CLI in the project's root, and trust the folder when it asks.",
    .can_ask = false,  // A question overrides the host's own denial, and hangs `-p`.
    .takes_context_after_clear = false,
    .escapes_angle_brackets = true,
    .forgets_context_on_exit = true,
    .context_cap = 20'000,  // It states none.
    .summary_mark = "<state_snapshot>",
    .subagent_tool = "invoke_agent",
    .encode = encode_as_gemini,
    .silence = "{}\n",
    .prompt = gemini_prompt,
    .action = gemini_action,
    .outcome = gemini_outcome,
    .switched_off = gemini_switch};

}  // namespace babelci::hooks
