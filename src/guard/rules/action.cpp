#include "guard/rules/action.hpp"

#include <algorithm>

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
    "Write Edit MultiEdit NotebookEdit Delete StrReplace write_file replace edit write";
constexpr std::string_view readers =
    "Read Glob Grep LS LSP NotebookRead TodoRead TodoWrite TaskCreate TaskGet TaskList TaskUpdate "
    "TaskOutput BashOutput AskUserQuestion EnterPlanMode ExitPlanMode ToolSearch Skill "
    "ListMcpResourcesTool ReadMcpResourceTool read_file read_many_files list_directory list_dir "
    "glob grep_search grep_files search_file_content write_todos ask_user activate_skill "
    "enter_plan_mode exit_plan_mode get_internal_docs update_plan view_image request_user_input "
    "list_mcp_resources list_mcp_resource_templates read_mcp_resource";

/// The writing tools of file servers, under whatever prefix the host gives them.
bool is_file_server_tool(std::string_view tool) {
  constexpr std::string_view names[] = {"write_file", "edit_file", "move_file", "delete_file",
                                        "create_directory"};
  return std::any_of(std::begin(names), std::end(names), [&](std::string_view name) {
    return tool == name || (tool.starts_with("mcp_") && tool.ends_with(name));
  });
}

const json::Value& first_of(const json::Value& input, std::initializer_list<const char*> keys) {
  for (const char* const key : keys) {
    if (!input[key].is_null()) return input[key];
  }
  return input;
}

std::string_view folder_of(const Action& action) {
  if (action.input.object() == nullptr) return {};
  return first_of(action.input, {"dir_path", "directory", "workdir", "working_directory", "cwd"})
      .text();
}

std::optional<std::string> command_of(const Action& action) {
  const json::Value& command = first_of(action.input, {"command", "cmd"});
  if (command.string() != nullptr) return *command.string();
  if (command.array() == nullptr) return std::nullopt;
  std::vector<std::string> words;
  for (const json::Value& word : command.items()) {
    if (word.string() == nullptr) return std::nullopt;
    words.push_back(text::shell_word(word.text()));
  }
  return text::join(words, " ");
}

shell::Reading read_shell(const Action& action, shell::Surroundings surroundings) {
  std::optional<std::string> command = command_of(action);
  if (!command) return {{}, {"the call has no `command`"}};
  if (action.tool == "PowerShell") {
    // Its simple commands read as sh's do, once its separator and escape are swapped in.
    std::replace(command->begin(), command->end(), '\\', '/');
    std::replace(command->begin(), command->end(), '`', '\\');
    if (command->starts_with("& ")) command->erase(0, 2);
  }
  surroundings.folder = shell::normalise(shell::beneath(surroundings.folder, folder_of(action)));
  return shell::read(*command, surroundings);
}

std::vector<std::string> files_of(const Action& action, ToolKind kind) {
  std::vector<std::string> files;
  if (kind == ToolKind::patch) {
    const json::Value& patch = first_of(action.input, {"command", "input", "patch"});
    return shell::patched_files(patch.items().empty() ? patch.text() : patch.items().back().text());
  }
  for (const char* const key : {"file_path", "notebook_path", "absolute_path", "target_file",
                                "path", "source", "destination"}) {
    if (!action.input[key].text().empty()) files.emplace_back(action.input[key].text());
  }
  return files;
}

}  // namespace

ToolKind kind_of(std::string_view tool) {
  if (listed(shells, tool)) return ToolKind::shell;
  if (tool.starts_with("mcp__babelci__") || tool.starts_with("mcp_babelci_")) {
    return ToolKind::babelci;
  }
  if (listed(editors, tool) || is_file_server_tool(tool)) return ToolKind::edit;
  if (tool == "apply_patch") return ToolKind::patch;
  return listed(readers, tool) ? ToolKind::read_only : ToolKind::other;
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

shell::Reading read_steps(const Action& action, const shell::Surroundings& surroundings) {
  const ToolKind kind = kind_of(action.tool);
  if (kind == ToolKind::shell) return read_shell(action, surroundings);
  shell::Reading reading;
  shell::Step& step = reading.steps.emplace_back();
  step.folder = surroundings.folder;
  step.decides_exit = true;
  if (kind != ToolKind::edit && kind != ToolKind::patch) return reading;
  const bool takes_folders = action.tool == "Delete" || action.tool.ends_with("move_file");
  for (std::string& file : files_of(action, kind)) {
    if (file.starts_with("~/") && !surroundings.home.empty()) file.replace(0, 1, surroundings.home);
    step.writes.push_back({shell::beneath(surroundings.folder, file), takes_folders});
  }
  step.only_writes = true;
  if (step.writes.empty() && !action.tool.starts_with("mcp_")) {
    reading.unreadable.emplace_back("the call names no file");
  }
  return reading;
}

std::string essence_of(const Action& action) {
  if (kind_of(action.tool) != ToolKind::shell) return json::canonical(action.input);
  return command_of(action).value_or("") + '\0' + std::string(folder_of(action));
}

}  // namespace babelci::guard
