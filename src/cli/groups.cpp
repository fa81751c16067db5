#include "cli/groups.hpp"

#include "app/catalog.hpp"
#include "hooks/commands.hpp"
#include "mcp/commands.hpp"

namespace babelci::cli {
namespace {

Group group(std::string_view heading, std::initializer_list<app::Commands> lists) {
  Group made{heading, {}};
  for (const app::Commands list : lists) {
    made.commands.insert(made.commands.end(), list.begin(), list.end());
  }
  return made;
}

}  // namespace

std::vector<Group> groups() {
  return {
      group("What survived the handoff?", {app::handoff_commands(), app::history_commands(),
                                           app::author_commands(), app::receipt_commands()}),
      group("May the agent do this?", {app::guard_commands(), hooks::commands(), mcp::commands()}),
      group("How sure was it, really?", {app::envelope_commands()}),
      group("Which part broke?", {app::box_commands()}),
      group("Finding your way", {app::learning_commands()}),
  };
}

}  // namespace babelci::cli
