#include "guard/rules/action.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

using shell::listed;

constexpr std::string_view shells =
    "Bash PowerShell Monitor Shell shell local_shell shell_command exec_command run_shell_command "
    "bash powershell execute_bash execute_command run_command run_terminal_cmd run_in_terminal";
constexpr std::string_view editors =
    "Write Edit MultiEdit NotebookEdit Delete StrReplace write_file replace edit write multiedit "
    "str_replace str_replace_editor";
constexpr std::string_view readers =
    "Read Glob Grep LS LSP NotebookRead TodoRead TodoWrite TaskCreate TaskGet TaskList TaskUpdate "
    "TaskOutput BashOutput AskUserQuestion EnterPlanMode ExitPlanMode ToolSearch Skill "
    "ListMcpResourcesTool ReadMcpResourceTool read_file read_many_files list_directory list_dir "
    "glob grep_search grep_files search_file_content write_todos ask_user activate_skill "
    "enter_plan_mode exit_plan_mode get_internal_docs update_plan view_image request_user_input "
    "list_mcp_resources list_mcp_resource_templates read_mcp_resource view rg grep read list "
    "lsp codesearch read_bash list_bash read_powershell list_powershell ReadLints SemanticSearch "
    "list_background_processes read_background_output";
/// What a host uses to run the conversation. They change nothing outside it.
constexpr std::string_view bookkeepers =
    "complete_task update_topic tracker_create_task tracker_update_task tracker_get_task "
    "tracker_list_tasks tracker_add_dependency tracker_visualize StructuredOutput CronList "
    "ListAgents ReportFindings ScheduleWakeup SendUserMessage Sleep WaitForMcpServers "
    "ReadMcpResourceDirTool get_goal update_goal wait_agent list_agents close_agent tool_search "
    "read_agent skill session_sql report_intent task_complete update_todo "
    "fetch_copilot_cli_documentation "
    "todowrite todoread question plan_enter plan_exit invalid AskQuestion SwitchMode";
constexpr std::string_view own_prefixes[] = {"mcp__babelci__", "mcp_babelci_", "babelci-",
                                             "babelci_"};

/// The writing tools of file servers, under whatever prefix the host gives them.
bool is_file_server_tool(std::string_view tool) {
  constexpr std::string_view names[] = {"write_file", "edit_file", "move_file", "delete_file",
                                        "create_directory"};
  return std::any_of(std::begin(names), std::end(names), [&](std::string_view name) {
    return tool == name || (tool.starts_with("mcp_") && tool.ends_with(name));
  });
}

}  // namespace

ToolKind kind_of(std::string_view tool) {
  if (listed(shells, tool)) return ToolKind::shell;
  for (const std::string_view prefix : own_prefixes) {
    if (tool.starts_with(prefix)) return ToolKind::babelci;
  }
  if (listed(editors, tool) || is_file_server_tool(tool)) return ToolKind::edit;
  if (tool == "apply_patch") return ToolKind::patch;
  return listed(readers, tool) || listed(bookkeepers, tool) ? ToolKind::read_only : ToolKind::other;
}

std::optional<std::string> name_under(std::string_view glob, const Action& action) {
  constexpr std::string_view prefix = "mcp__";
  if (glob::matches(glob, action.tool)) return action.tool;
  for (const McpName& name : action.mcp_names) {
    std::string_view server = name.server;
    if (server.empty() && glob.starts_with(prefix))
      server = glob.substr(prefix.size(), glob.find("__", prefix.size()) - prefix.size());
    // Without a server's name, a rule for all of one server's tools would take every server's.
    if (name.server.empty() && (server.empty() || glob.ends_with("__*"))) continue;
    std::string full = text::format("{}{}__{}", prefix, server, name.tool);
    if (glob::matches(glob, full)) return full;
  }
  return std::nullopt;
}

Result<Action> read_action(const json::Value& value, const std::string& where) {
  constexpr const char* shape = R"(Write it as {"tool": "Bash", "input": {"command": "ls"}}.)";
  if (value["tool"].text().empty()) return Error{"an action needs a \"tool\"", shape, where};
  for (const json::Member& member : *value.object()) {
    if (!value["input"].is_null() || listed("tool input id description", member.key)) continue;
    return Error{"this belongs in \"input\"", shape, json::member_path(where, member.key)};
  }
  return Action{*value["tool"].string(),
                value["input"].is_null() ? json::Object() : value["input"]};
}

Action shell_action(std::string command) {
  return {"Bash", json::Object{{"command", std::move(command)}}};
}

Action program_action(const std::vector<std::string>& argv) {
  std::vector<std::string> words;
  words.reserve(argv.size());
  for (const std::string& word : argv) words.push_back(text::shell_word(word));
  return shell_action(text::join(words, " "));
}

}  // namespace babelci::guard
