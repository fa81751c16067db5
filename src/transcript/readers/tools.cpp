#include "transcript/readers/tools.hpp"

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

struct ToolNames {
  ToolKind kind;
  std::string_view names;
};

constexpr ToolNames tool_names[] = {
    {ToolKind::shell,
     "Bash PowerShell Shell bash powershell shell local_shell shell_command exec_command "
     "run_shell_command execute_bash execute_command run_command run_terminal_cmd run_in_terminal "
     "terminal"},
    {ToolKind::edit,
     "Edit MultiEdit Write NotebookEdit StrReplace edit multiedit write create replace patch "
     "apply_patch write_file edit_file create_file str_replace_editor str_replace_based_edit_tool"},
    {ToolKind::poll, "BashOutput TaskOutput write_stdin wait read_bash read_powershell"},
    {ToolKind::delegate,
     "Task Agent Workflow SendMessage task read_agent spawn_agent wait_agent send_input "
     "delegate_to_agent invoke_agent"},
    {ToolKind::question, "AskUserQuestion ExitPlanMode ask_user request_user_input question"},
};

ToolKind kind_of_tool(std::string_view tool) {
  for (const ToolNames& row : tool_names) {
    if (is_among(row.names, tool)) return row.kind;
  }
  return tool.ends_with("__AskUserQuestion") ? ToolKind::question : ToolKind::other;
}

json::View first_present(json::View input, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (!input[key].is_null()) return input[key];
  }
  return {};
}

/// A list of words as one line. For `bash -lc SCRIPT` that is the script.
std::string command_line(json::View words) {
  std::vector<std::string_view> argv;
  for (const json::View word : words.items()) argv.push_back(word.text());
  if (argv.size() == 3 && is_among("-c -lc -Command", argv[1])) return std::string(argv[2]);
  std::vector<std::string> quoted;
  quoted.reserve(argv.size());
  for (const std::string_view word : argv) quoted.push_back(text::shell_word(word));
  return text::join(quoted, " ");
}

/// A pipeline or an MCP server names its shell as it likes.
bool is_own_shell(const Call& call) {
  if (!first_present(call.input, {"command", "cmd"}).is_string()) return false;
  const std::string name = text::ascii_lower(call.tool);
  return contains(name, "shell") || contains(name, "bash") || contains(name, "terminal") ||
         contains(name, "exec") || name.starts_with("run");
}

void name_edited_files(Call& call) {
  if (call.input["command"].text() == "view") {
    call.kind = ToolKind::other;
    return;
  }
  const json::View file =
      first_present(call.input, {"file_path", "filePath", "notebook_path", "target_file", "path"});
  if (!file.text().empty()) return call.files.push_back(file.text());
  call.input.for_each_string([&](std::string_view text) { add_patched_files(text, call.files); });
}

}  // namespace

void add_patched_files(std::string_view patch, std::vector<std::string_view>& files) {
  while (!patch.empty()) {
    const std::string_view line = take_line(patch);
    if (!line.starts_with("*** ")) continue;
    for (const std::string_view mark :
         {"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "}) {
      if (line.starts_with(mark)) files.push_back(text::trim(line.substr(mark.size())));
    }
  }
}

void tell_call(Listener& listener, Call call) {
  json::Document arguments;
  if (call.input.text().starts_with('{')) {
    if (const json::View parsed = arguments.parse(call.input.text()); parsed.exists()) {
      call.input = parsed;
    }
  }
  call.kind = is_own_shell(call) ? ToolKind::shell : kind_of_tool(call.tool);
  std::string joined;
  if (call.kind == ToolKind::shell) {
    const json::View command =
        call.input.is_string() ? call.input : first_present(call.input, {"command", "cmd"});
    if (command.is_array()) joined = command_line(command);
    call.command = command.is_array() ? joined : command.text();
    const json::View folder =
        first_present(call.input, {"workdir", "dir_path", "directory", "working_directory", "cwd"});
    if (!folder.text().empty()) call.folder = folder.text();
  } else if (call.kind == ToolKind::edit) {
    name_edited_files(call);
  }
  listener.on_call(call);
}

}  // namespace babelci::transcript
