#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/overview.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_end(const Arguments& /*arguments*/, os::Console& console) {
  const os::Project project = TRY(os::require_known_project());
  if (!has_contract(project)) {
    console.out("There is no rulebook to end.\n");
    return Exit::pass;
  }
  const std::string path = project.file(contract_file);
  const std::string copy = project.file("intent.ended.json");
  const bool present = !os::is_absent(path);
  // In this order, a failure at any step leaves the guard on.
  const os::Memory memory(project);
  if (present) TRY(os::write_atomically(copy, TRY(os::read_file(path))));
  TRY(TRY(Journal::write(memory)).record(guard::entry::ended()));
  TRY(forget_heads_contract(memory));
  if (present) TRY(os::remove_file(path));
  console.out("Ended the rulebook: nothing is enforced now. The journal keeps what has run.\n");
  if (present) console.out(text::format("Moved it to {}.\n", text::printable(copy)));
  return Exit::pass;
}

}  // namespace

constinit const Command guard_end_command{
    "guard end",
    "Switch the guard off (owner)",
    "Records that the rulebook has ended, and moves it to .babel/intent.ended.json. Deleting an "
    "authorized rulebook does not end it.",
    {},
    "babelci guard end",
    run_end};

}  // namespace babelci::app
