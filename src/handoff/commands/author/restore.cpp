#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::app {
namespace {

Result<Handoff> handoff_at(const os::Project& project, const std::string& revision) {
  if (revision.ends_with(".json") && os::exists(revision)) {
    const Source saved = TRY(load_file(revision));
    return saved.place(parse_handoff(saved.text, Stage::unsealed));
  }
  const os::Git git = TRY(os::Git::open(project.root));
  const std::optional<std::string> commit = git.commit(revision);
  if (!commit) {
    return Error{text::format("git knows no commit named '{}'", revision),
                 "`babelci log` names the one to restore from."};
  }
  std::string bytes = TRY(git.run({"cat-file", "blob", *commit + ":./.babel/handoff.json"}));
  const Source source = TRY(decode_source(revision + ":.babel/handoff.json", std::move(bytes)));
  return source.place(parse_handoff(source.text, Stage::unsealed));
}

Result<Exit> run_restore(const Arguments& arguments, os::Console& console) {
  if (arguments.has("ID") && !arguments.has("--from")) {
    return Error{"restoring single items needs --from",
                 "Name a commit that has them, or give no ID to restore the pins."};
  }
  const os::Project project = TRY(os::require_project());
  std::optional<Handoff> earlier;
  if (arguments.has("--from")) earlier = TRY(handoff_at(project, arguments["--from"]));
  Edited edited = TRY(edit_project(project, [&](author::Draft& draft) -> Result<author::Edits> {
    if (earlier) return restore_from(draft, *earlier, arguments.values("ID"));
    return restore_pins(draft);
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
    json_flag,
};

}  // namespace

constinit const Command restore_command{
    "restore",
    "Put back what was lost or weakened",
    "Alone, it restores each pinned constraint from the expectation. With --from it copies "
    "constraints, decisions and facts back from git, and keeps everything added since.",
    restore_parameters,
    "babelci restore\n"
    "babelci restore C1 --from 4f2a9c1^",
    run_restore};

}  // namespace babelci::app
