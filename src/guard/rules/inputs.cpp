// The commands, paths and new text in a tool's input, in each host's spelling.

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/rules/action.hpp"
#include "guard/shell/effects.hpp"
#include "guard/shell/patch.hpp"

namespace babelci::guard {
namespace {

using shell::Use;

constexpr const char* path_keys[] = {"file_path",     "filePath", "notebook_path", "absolute_path",
                                     "target_file",   "path",     "paths",         "relative_path",
                                     "pathInProject", "source",   "destination"};
/// With one of these, a path lies on some other machine.
constexpr const char* remote_keys[] = {"repo", "owner",  "repository",
                                       "url",  "bucket", "project_id"};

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

/// Whether one of the words is in a name such as `mcp__files__readFile`, after its server's name.
bool has_word(std::string_view tool, std::string_view words) {
  if (const std::size_t server = tool.rfind("__"); server != std::string_view::npos) {
    tool.remove_prefix(server);
  }
  std::string spaced;
  for (const char c : tool) {
    if (c >= 'A' && c <= 'Z') spaced += ' ';
    spaced += shell::listed("_ - : .", {&c, 1}) ? ' ' : c;
  }
  const std::string lower = text::ascii_lower(spaced);
  const std::vector<std::string_view> parts = text::split(lower, ' ');
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return shell::listed(words, part); });
}

shell::Reading read_shell(const Action& action, shell::Surroundings surroundings,
                          shell::Wrappers wrappers) {
  const std::optional<std::string> command = command_of(action);
  if (!command) return {{}, {"the call has no `command`"}};
  surroundings.folder = shell::normalise(shell::beneath(surroundings.folder, folder_of(action)));
  const bool is_powershell = action.tool == "PowerShell" || action.tool == "powershell";
  return shell::read(*command, surroundings, wrappers,
                     is_powershell ? shell::Dialect::powershell : shell::Dialect::posix);
}

void add_changes(const json::Value& input, std::vector<shell::Change>& changes) {
  using Replaces = shell::Change::Replaces;
  const json::Value& part = first_of(input, {"new_string", "newString", "new_str", "newText",
                                             "new_source", "insert_text", "code_edit", "body"});
  const json::Value& whole = first_of(input, {"content", "contents", "file_text", "text"});
  if (part.string() != nullptr) {
    const json::Value& old = first_of(input, {"old_string", "oldString", "old_str", "oldText"});
    changes.push_back({*part.string(), std::string(old.text()), Replaces::fragment});
  } else if (whole.string() != nullptr) {
    changes.push_back({*whole.string(), {}, Replaces::everything});
  }
}

/// Fills the one step of a tool that is no shell.
class ToolReader {
 public:
  ToolReader(const Action& action, const shell::Surroundings& surroundings, shell::Step& step)
      : tool_(action.tool), input_(action.input), surroundings_(surroundings), step_(step) {}

  void patch() {
    const json::Value& patch = first_of(input_, {"command", "input", "patch", "patchText"});
    const std::string_view text =
        patch.items().empty() ? patch.text() : patch.items().back().text();
    for (shell::PatchedFile& file : shell::patched_files(text)) {
      step_.writes.push_back({.path = located(file.path),
                              .use = file.use,
                              .changes = shell::one_change(std::move(file.change))});
    }
  }

  void edit() {
    if (input_["command"].text() == "view") return read();
    std::vector<shell::Change> changes;
    add_changes(input_, changes);
    for (const json::Value& edit : input_["edits"].items()) add_changes(edit, changes);
    const bool removes = has_word(tool_, "delete remove");
    shell::Write how{
        .tree = removes || has_word(tool_, "move rename"),
        .use = removes ? Use::removes : Use::writes,
        .changes = std::make_shared<const std::vector<shell::Change>>(std::move(changes))};
    for (const std::string& file : files()) step_.writes.emplace_back(how).path = located(file);
  }

  /// A tool that is not known to edit, taken by the words in its name.
  void other(ToolKind kind) {
    const auto is_given = [&](const char* key) { return !input_[key].is_null(); };
    if (std::any_of(std::begin(remote_keys), std::end(remote_keys), is_given)) return;
    if (has_word(tool_, "grep rg") || (has_word(tool_, "search") && has_word(tool_, "content"))) {
      search();
    } else if (kind == ToolKind::other &&
               has_word(tool_,
                        "write edit editor create delete remove replace insert append move "
                        "rename patch save")) {
      edit();
    } else if (has_word(tool_, "read view cat open upload") ||
               (has_word(tool_, "get") && has_word(tool_, "content contents text"))) {
      read();
    }
  }

 private:
  std::string located(std::string file) const {
    if (file.starts_with("~/") && !surroundings_.home.empty())
      file.replace(0, 1, surroundings_.home);
    return shell::beneath(surroundings_.folder, file);
  }

  std::vector<std::string> texts_at(std::span<const char* const> keys) const {
    std::vector<std::string> texts;
    for (const char* const key : keys) {
      if (!input_[key].text().empty()) texts.emplace_back(input_[key].text());
      for (const json::Value& item : input_[key].items()) {
        if (!item.text().empty()) texts.emplace_back(item.text());
      }
    }
    return texts;
  }

  std::vector<std::string> files() const { return texts_at(path_keys); }

  shell::Effects effects() { return {step_, {surroundings_.folder}, surroundings_}; }

  void read() {
    for (const std::string& file : files()) {
      step_.reads.push_back({.path = located(file), .use = Use::shows});
    }
    constexpr const char* glob_keys[] = {"include", "paths"};
    for (const std::string& glob : texts_at(glob_keys)) {
      effects().add({.text = glob, .glob = shell::has_wildcard(glob) ? glob : ""},
                    {.use = Use::shows});
    }
  }

  /// The hosts' search tools run ripgrep, or do as it does.
  void search() {
    if (shell::listed("files_with_matches count", input_["output_mode"].text())) return;
    constexpr const char* place_keys[] = {"path", "paths", "dir_path"};
    constexpr const char* glob_keys[] = {"glob", "include", "include_pattern"};
    std::vector<shell::Arg> argv{{"rg"}, {"--hidden"}, {"-i"}, {"-e"}};
    argv.push_back({std::string(first_of(input_, {"pattern", "query"}).text())});
    for (std::string& glob : texts_at(glob_keys)) argv.push_back({"--glob=" + glob});
    for (std::string& place : texts_at(place_keys)) argv.push_back({located(std::move(place))});
    effects().add_program(argv, nullptr);
  }

  const std::string& tool_;
  const json::Value& input_;
  const shell::Surroundings& surroundings_;
  shell::Step& step_;
};

/// Adds what an unknown tool's `command` would run, if it reads as shell text.
void add_command(const Action& action, const shell::Surroundings& surroundings,
                 shell::Wrappers wrappers, shell::Reading& reading) {
  if (action.input.object() == nullptr || !command_of(action)) return;
  for (shell::Step& step : read_shell(action, surroundings, wrappers).steps) {
    step.implied = true;
    ++step.number;
    if (step.started_by) ++*step.started_by;
    reading.steps.push_back(std::move(step));
  }
}

}  // namespace

shell::Reading read_steps(const Action& action, const shell::Surroundings& surroundings,
                          shell::Wrappers wrappers) {
  const ToolKind kind = kind_of(action.tool);
  if (kind == ToolKind::shell) return read_shell(action, surroundings, wrappers);
  shell::Reading reading;
  shell::Step& step = reading.steps.emplace_back();
  step.folder = surroundings.folder;
  step.decides_exit = true;
  ToolReader reader(action, surroundings, step);
  if (kind == ToolKind::read_only || kind == ToolKind::other) reader.other(kind);
  if (kind == ToolKind::patch) reader.patch();
  if (kind == ToolKind::edit) reader.edit();
  step.only_writes = kind == ToolKind::edit || kind == ToolKind::patch;
  if (step.only_writes && step.writes.empty() && step.reads.empty() &&
      !action.tool.starts_with("mcp_")) {
    reading.unreadable.emplace_back("the call names no file");
  }
  if (kind == ToolKind::other) add_command(action, surroundings, wrappers, reading);
  return reading;
}

std::string essence_of(const Action& action) {
  if (kind_of(action.tool) != ToolKind::shell) return json::canonical(action.input);
  return command_of(action).value_or("") + '\0' + std::string(folder_of(action));
}

}  // namespace babelci::guard
