#include "handoff/commands/author/init.hpp"

#include "babelci/seal.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::app {
namespace {

struct FirstHandoff {
  std::optional<std::string> task{};
  std::optional<std::string> title{};
  std::optional<std::string> agent{};
};

Result<Handoff> first_handoff(const os::Project& project, const FirstHandoff& asked) {
  std::string task_id = project.root.substr(project.root.rfind('/') + 1);
  if (const std::optional<Source> owners = TRY(load_if_present(project, expectation_file))) {
    task_id = TRY(owners->parse_as(read_expectation)).task_id.value_or(task_id);
  }
  const Task task{asked.task.value_or(task_id.empty() ? "task" : task_id), asked.title};
  return seal(author::start(task, asked.agent.value_or("agent")).handoff);
}

Result<Exit> run_init(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"--task", "--title", "--agent"}));
  const os::Project project{TRY(os::current_folder()), "."};
  if (arguments.has("--merge-driver")) TRY(os::Git::open(project.root));
  const std::optional<Source> present = TRY(load_if_present(project, handoff_file));
  const FirstHandoff asked{arguments.value("--task"), arguments.value("--title"),
                           arguments.value("--agent")};
  const Handoff handoff =
      TRY(present ? present->place(parse_handoff(present->text)) : first_handoff(project, asked));
  if (arguments.value("--task").value_or(handoff.task.task_id) != handoff.task.task_id) {
    return report_edits(
        {.refusal =
             Error{text::format(
                       "this project is already on the task '{}', and init overwrites nothing",
                       handoff.task.task_id),
                   "Start another with `babelci next --new-task ID`."}},
        arguments, console);
  }

  TRY(os::make_folders(project.path(".babel")));
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  Edited edited;
  std::vector<os::FileEdit> files;
  const auto create = [&](std::string_view name, const char* kind, const json::Value& content) {
    const bool is_new = !os::exists(project.file(name));
    if (is_new) files.push_back({std::string(name), json::pretty(content)});
    edited.edits.push_back({is_new ? "created" : "kept", kind, project.file(name)});
  };
  create(handoff_file, "the handoff", to_json(handoff));
  create(expectation_file, "the expectation", author::first_expectation(handoff));
  TRY(writer.write(files));
  edited.changed = !files.empty();
  if (arguments.has("--merge-driver")) {
    TRY(register_merge_driver(project));
    edited.edits.push_back({"registered", "the merge driver in", project.file(".gitattributes"),
                            "each clone needs this once"});
  }
  if (!present) {
    edited.notes.emplace_back(
        "Next: `babelci add must TEXT` records a rule, and `babelci pin` makes it the owner's.");
    if (!arguments.has("--merge-driver")) {
      edited.notes.emplace_back(
          "To let git merge these files by id, run `babelci init --merge-driver`.");
    }
  }
  return report_edits(edited, arguments, console);
}

constexpr Parameter init_parameters[] = {
    {"--task", "The task's id; by default the folder's name", "ID"},
    {"--title", "The task in a few words", "TEXT"},
    {"--agent", "The first producer's name; by default 'agent'", "AGENT"},
    {"--merge-driver", "Also register `babelci merge` with git, in this clone"},
    json_flag,
};

}  // namespace

Status start_handoff(const os::Project& project) {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  if (os::exists(project.file(handoff_file)) || os::exists(project.file(expectation_file)))
    return {};
  const Handoff handoff = TRY(first_handoff(project, {}));
  return writer.write(
      {{std::string(handoff_file), json::pretty(to_json(handoff))},
       {std::string(expectation_file), json::pretty(author::first_expectation(handoff))}});
}

bool has_blank_handoff(const os::Project& project) {
  const Result<Handoff> blank = first_handoff(project, {});
  const auto holds = [&](std::string_view name, const json::Value& content) {
    const Result<std::string> text = os::read_file(project.file(name));
    return text && *text == json::pretty(content);
  };
  return blank && holds(handoff_file, to_json(*blank)) &&
         holds(expectation_file, author::first_expectation(*blank));
}

constinit const Command init_command{
    "init",
    "Start a handoff and an expectation in .babel/",
    "It works in the current folder and overwrites nothing. Commit both files.",
    init_parameters,
    "babelci init\n"
    "babelci init --task billing --title 'Move billing to the ledger' --merge-driver",
    run_init};

}  // namespace babelci::app
