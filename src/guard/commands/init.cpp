#include "core/base/embedded.hpp"
#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

/// The project, or else the top of the git repository, or else the current folder.
Result<os::Project> project_to_start() {
  if (std::optional<os::Project> project = os::find_project()) return std::move(*project);
  const os::Project here{TRY(os::current_folder()), "."};
  for (os::Project up = here; up.root != "/";
       up = {os::parent_of(up.root), os::join(up.from_here, "..")}) {
    if (os::is_checkout_top(up.root)) return up;
  }
  return here;
}

Result<Exit> run_init(const Arguments& /*arguments*/, os::Console& console) {
  const os::Project project = TRY(project_to_start());
  const std::string path = project.file(contract_file);
  if (!os::is_absent(path)) {
    return Error{text::format("{} already exists", path),
                 "Edit it, then run `babelci guard authorize`."};
  }
  TRY(os::make_folders(project.path(".babel")));
  TRY(os::write_atomically(path, embedded::file("src/guard/commands/assets/starter.json"),
                           {.overwrite = false}));
  console.out(
      text::format("Wrote {}, with the default packs. `babelci guard rules` lists their rules.\n"
                   "They apply from now on. After an edit, run `babelci guard authorize`.\n",
                   text::printable(path)));
  return Exit::pass;
}

}  // namespace

constinit const Command guard_init_command{
    "guard init",
    "Write a starter rulebook",
    "Writes .babel/intent.json with the default packs, unless it exists. `babelci schema intent` "
    "describes its keys.",
    {},
    "babelci guard init",
    run_init};

}  // namespace babelci::app
