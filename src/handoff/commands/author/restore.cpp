#include "core/os/file.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/store/prompt_rules.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::app {
namespace {

/// The two documents as they were in a commit, or in a saved copy.
struct Earlier {
  Source handoff;
  std::optional<Source> expectation;
};

Result<Earlier> earlier_files(const os::Project& project, const std::string& from) {
  if (from.ends_with(".json") && os::exists(from)) {
    Earlier saved{TRY(load_file(from)), {}};
    // The hooks keep the two side by side. Only theirs is trusted, since probes are commands.
    const std::string beside =
        from.substr(0, from.size() - std::min(from.size(), handoff_file.size()))
            .append(expectation_file);
    if (os::resolve(from).starts_with(os::Memory(project).local("")) && os::exists(beside))
      saved.expectation = TRY(load_file(beside));
    return saved;
  }
  Versions versions = TRY(Versions::open(project, Versions::Depth::any));
  const std::optional<std::string> commit = versions.git().commit(from);
  if (!commit)
    return Error{text::format("git knows no commit named '{}'", from),
                 "`babelci log` names the one to restore from."};
  TRY(versions.follow_move_since(*commit));
  std::optional<Source> handoff = TRY(versions.file_at(*commit, handoff_file));
  if (!handoff)
    return Error{text::format("{} has no handoff", from),
                 "`babelci log` names the commit to restore from."};
  return Earlier{*std::move(handoff), TRY(versions.file_at(*commit, expectation_file))};
}

/// For a handoff that is beyond mending item by item. What it replaces is kept.
Result<Edited> restore_whole(const os::Project& project, const Earlier& earlier) {
  TRY(earlier.handoff.place(parse_handoff(earlier.handoff.text)));
  TRY(os::make_folders(project.path(".babel")));
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  Edited edited{.edits = {{"restored", "the handoff", project.file(handoff_file)}},
                .changed = true};
  std::vector<os::FileEdit> files{{std::string(handoff_file), earlier.handoff.text}};
  if (earlier.expectation && !os::exists(project.file(expectation_file))) {
    files.push_back({std::string(expectation_file), earlier.expectation->text});
    edited.edits.push_back({"restored", "the expectation", project.file(expectation_file)});
  }
  if (const Result<std::string> replaced = os::read_file(project.file(handoff_file))) {
    const std::string copy = os::join(TRY(project.state_folder()), "replaced-handoff.json");
    TRY(os::write_atomically(copy, *replaced));
    edited.notes.push_back(text::format("The one that it replaces is kept as {}.", copy));
  }
  TRY(writer.write(files));
  return edited;
}

Result<author::Edits> restore_items(author::Draft& draft, const Earlier& earlier,
                                    const std::vector<std::string>& ids) {
  const Handoff handoff =
      TRY(earlier.handoff.place(parse_handoff(earlier.handoff.text, Stage::unsealed)));
  author::Edits edits = TRY(restore_from(draft, handoff, ids));
  const Result<Expectation> pins =
      earlier.expectation ? earlier.expectation->parse_as(read_expectation) : Error();
  const std::string task = draft.expectation.task_id.value_or(draft.handoff.task.task_id);
  if (!pins || !ids.empty() || pins->task_id.value_or(task) != task) return edits;
  for (author::Edit& edit : restore_vanished_pins(draft, *pins)) edits.push_back(std::move(edit));
  return edits;
}

Result<author::Edits> restore_owners_words(author::Draft& draft, const os::Project& project) {
  author::Edits edits = restore_pins(draft);
  for (const author::PromptRule& rule :
       lacking(TRY(prompt_rules(project)), &draft.handoff, &draft.expectation))
    edits.push_back(adopt(draft, rule));
  return edits;
}

Result<Exit> run_restore(const Arguments& arguments, os::Console& console) {
  if ((arguments.has("ID") || arguments.has("--whole")) && !arguments.has("--from")) {
    return Error{text::format("restoring {} needs --from",
                              arguments.has("ID") ? "single items" : "the whole handoff"),
                 "Name a commit to copy from, or run `babelci restore` alone to restore the pins."};
  }
  if (arguments.has("ID") && arguments.has("--whole"))
    return Error{"--whole contradicts naming items", "Give one of them."};
  const os::Project project = TRY(os::require_known_project());
  std::optional<Earlier> earlier;
  if (arguments.has("--from")) earlier = TRY(earlier_files(project, arguments["--from"]));
  if (arguments.has("--whole"))
    return report_edits(TRY(restore_whole(project, *earlier)), arguments, console);

  Edited edited = TRY(edit_project(project, [&](author::Draft& draft) {
    return earlier ? restore_items(draft, *earlier, arguments.values("ID"))
                   : restore_owners_words(draft, project);
  }));
  if (edited.edits.empty() && !edited.refusal) {
    edited.notes.emplace_back(earlier ? "Nothing was lost since then."
                                      : "No pinned wording is missing. To bring back anything "
                                        "else, add --from COMMIT; `babelci log` names it.");
  }
  return report_edits(edited, arguments, console);
}

constexpr Parameter restore_parameters[] = {
    {"ID", "Items to copy back; by default all whose loss is refused", {}, Parameter::Count::any},
    {"--from", "Copy from the handoff in this commit, or in this .json file", "COMMIT"},
    {"--whole", "Replace the handoff by that one, as when it is unreadable or gone"},
    json_flag,
};

}  // namespace

constinit const Command restore_command{
    "restore",
    "Put back what was lost or weakened",
    "Alone, it restores each pinned constraint from the expectation, and each one from a prompt "
    "that the handoff lacks. With --from it copies constraints, decisions, facts and pins back "
    "from git, and keeps everything added since.",
    restore_parameters,
    "babelci restore\n"
    "babelci restore C1 --from 4f2a9c1^",
    run_restore};

}  // namespace babelci::app
