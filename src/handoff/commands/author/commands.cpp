#include "handoff/commands/author/commands.hpp"

#include "core/command/catalog.hpp"

namespace babelci::app {

Commands author_commands() {
  static constexpr const Command* all[] = {
      &init_command,         &add_must_command, &add_should_command, &add_decision_command,
      &add_question_command, &add_fact_command, &add_file_command,   &resolve_command,
      &drop_command,         &restore_command,  &next_command,       &brief_command,
      &pin_command,          &retire_command,   &import_command,     &merge_command};
  return all;
}

}  // namespace babelci::app
