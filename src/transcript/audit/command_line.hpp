#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace babelci::transcript {

/// What a shell line does, as far as it bears on tests. This is a glance at the programs that it
/// names. A wrong guess leaves a claim unchecked, so it needs none of the guard's rigour.
struct CommandTraits {
  bool names_tests = false;    ///< It starts a test runner, or a task with "test" in its name.
  bool may_run_tests = false;  ///< As `make check` and `./ci.sh` may, and say nothing of it.
  bool runs_program = false;   ///< It starts something that may run tests, unlike `cat` or `git`.
  bool exit_is_the_tests = false;
  bool changes_files = false;
  bool restores_files = false;    ///< It puts other versions in their place, as `git stash` does.
  bool tests_other_code = false;  ///< A run in it is not of the code that it leaves.
  bool runs_git_hooks = false;
  bool asks_ci = false;
};

CommandTraits traits_of(std::string_view command);

/// The commands of a line that run tests, without the words that only shape their output.
std::vector<std::string> test_commands_in(std::string_view command);

}  // namespace babelci::transcript
