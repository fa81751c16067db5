#include "transcript/audit/command_line.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view test_programs =
    "ava bats behave ctest cypress gotestsum jasmine jest karma mocha nextest nox pest phpunit "
    "playwright prove py.test pytest rspec tox unittest vitest Invoke-Pester";
/// They are often given the folder of the tests, and run none.
constexpr std::string_view linters =
    "bandit basedpyright biome black clang-format clang-tidy eslint flake8 gofmt golangci-lint "
    "isort mypy oxlint phpcs phpstan prettier pylint pyright rubocop ruff shellcheck tsc ty";
constexpr std::string_view package_tools =
    "apt brew bun cargo deno docker dotnet go npm pip pip3 pnpm podman poetry uv yarn";
/// Their subcommands that run nothing that they name.
constexpr std::string_view idle_verbs =
    "build check ci clippy fmt info lint list ls pull remove show uninstall vet view why";
/// A task or a script of such a name often runs the tests among other things.
constexpr std::string_view wide_tasks = "check checks ci precommit preflight qa t validate verify";
constexpr std::string_view onlookers =
    "[ awk basename cat cd curl cut date diff dirname done du echo esac exit export false fi file "
    "find for gh git glab grep head jq kill less ls mkdir nl pkill popd printf ps pushd pwd rg sed "
    "set sleep sort source stat tail tee tr tree true type uniq wait wc which Get-Content "
    "Select-Object Select-String babelci";
constexpr std::string_view file_changers = "apply_patch chmod cp ln mv patch rm rsync touch";
constexpr std::string_view changing_git_verbs =
    "am apply checkout cherry-pick clean merge mv pull rebase reset restore revert rm stash switch";
constexpr std::string_view changing_words =
    "add generate install migrate sync update upgrade --fix --write -u --update-snapshots";
constexpr std::string_view output_options =
    "-- -count=1 --no-header -q --quiet -s --silent --tb=line --tb=no --tb=short -v --verbose -vv "
    "-x";
constexpr std::string_view preludes = "! do else env if nice rtk sudo then time timeout while {";

struct TakenCommand {
  std::vector<std::string_view> words;
  bool is_in_background = false;
};

/// Takes one command's words, and the operator after it. A here-document's body is skipped.
TakenCommand take_command(std::string_view& line) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  std::size_t at = 0;
  const auto end_word = [&] {
    if (at > start) words.push_back(line.substr(start, at - start));
    start = at + 1;
  };
  for (; at < line.size(); ++at) {
    const char c = line[at];
    const bool is_redirection =
        c == '&' && ((at > 0 && line[at - 1] == '>') || line.substr(at + 1).starts_with('>'));
    if (c == '"' || c == '\'') {
      at = std::min(line.find(c, at + 1), line.size() - 1);
    } else if (c == '\\' && at + 1 < line.size()) {
      ++at;
    } else if (c == ' ' || c == '\t') {
      end_word();
    } else if (contains(";|&\n()", {&c, 1}) && !is_redirection) {
      break;
    }
  }
  end_word();
  const std::string_view ending = line.substr(at, 2);
  const bool is_in_background = ending.starts_with('&') && ending != "&&";
  line.remove_prefix(std::min(at + (ending == "&&" ? 2 : 1), line.size()));
  const auto opener = std::find_if(words.begin(), words.end(), [](std::string_view word) {
    return word.starts_with("<<") && !word.starts_with("<<<");
  });
  if (opener == words.end()) return {std::move(words), is_in_background};
  std::string_view mark = opener->size() <= 3 && opener + 1 != words.end() ? opener[1] : *opener;
  mark.remove_prefix(std::min(mark.find_first_not_of("<-'\""), mark.size()));
  mark = mark.substr(0, mark.find_first_of("'\""));
  for (bool is_inside = true; is_inside && !line.empty();)
    is_inside = text::trim(take_line(line)) != mark;
  return {std::move(words), is_in_background};
}

Words without_prelude(Words words) {
  while (!words.empty() && (is_among(preludes, words[0]) || contains(words[0], "=") ||
                            words[0].find_first_of("-0123456789") == 0)) {
    words = words.subspan(1);
  }
  return words;
}

std::string_view base_name(std::string_view word) { return word.substr(word.rfind('/') + 1); }

/// The words that can say what a command runs. Those of `ruff check tests` end before `ruff`.
Words leading_words(Words words) {
  constexpr std::size_t deepest_task = 6;
  if (has_any(words,
              "install add --help --version --list --collect-only --no-run codegen "
              "screenshot show-report show-trace"))
    return {};
  words = words.first(std::min(words.size(), deepest_task));
  // Each further word of these is a task of its own, as in `make mypy test`.
  if (has_any(words.first(1), "make just task")) return words;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (is_among(linters, base_name(words[at])) ||
        (at > 0 && is_among(package_tools, base_name(words[at - 1])) &&
         is_among(idle_verbs, words[at])))
      return words.first(at);
  }
  return words;
}

bool may_run_tests(Words leading) {
  return std::any_of(leading.begin(), leading.end(), [](std::string_view word) {
    const std::string_view name = base_name(word);
    return is_among(wide_tasks, name.substr(0, name.find_first_of(".:"))) ||
           name.starts_with("test_") || contains(name, "_test.") || contains(name, ".test.") ||
           contains(name, "_tests.") || contains(name, ".spec.");
  });
}

bool names_tests(Words leading) {
  if (leading.empty()) return false;
  const std::string_view program = base_name(leading[0]);
  if (contains(program, "latest") || contains(program, "attest")) return false;
  if (contains(program, "test")) return true;

  return std::any_of(leading.begin(), leading.end(), [](std::string_view word) {
    const bool is_task = word == "test" || word == "tests" || word == "--test" ||
                         word.starts_with("test:") || word.starts_with("test-") ||
                         word.ends_with(":test") || word.ends_with("test.sh") ||
                         word.ends_with("tests.sh");
    return is_task || is_among(test_programs, base_name(word));
  });
}

bool writes_a_file(Words words) {
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string_view target = words[at + 1];
    if (is_among("> >>", words[at]) && !target.starts_with("/dev/") && !contains(target, "tmp") &&
        !target.ends_with(".log"))
      return true;
  }
  return false;
}

bool changes_files(std::string_view program, Words words) {
  if (program == "git")
    return has_any(words.first(std::min<std::size_t>(words.size(), 4)), changing_git_verbs) &&
           !has_any(words, "-b -c list");
  if (is_among("sed perl", program)) return has_any(words, "-i -i.bak -pi -0pi -i''");
  if (is_among(onlookers, program)) return writes_a_file(words);
  const bool is_inline_script = is_among("python python3 node ruby", program) && words.size() > 1 &&
                                (words[1] == "-" || words[1].starts_with("<<"));
  return is_among(file_changers, program) || is_inline_script || has_any(words, changing_words);
}

}  // namespace

CommandTraits traits_of(std::string_view command) {
  CommandTraits traits;
  bool is_only_tests = true;
  bool has_changed_tested_code = false;
  while (!command.empty()) {
    const TakenCommand taken = take_command(command);
    // The exit code of `pytest &` or `! pytest` is not the runner's.
    if (taken.is_in_background || (!taken.words.empty() && taken.words[0] == "!"))
      is_only_tests = false;
    const Words words = without_prelude(taken.words);
    if (words.empty() || words[0].starts_with('#')) continue;
    const std::string_view program = base_name(words[0]);
    const bool is_condition =
        program == "test" && words.size() > 1 && contains("-!\"$", words[1].substr(0, 1));
    const bool is_program =
        !is_among(onlookers, program) && !is_among(file_changers, program) && !is_condition;
    const Words leading = is_program ? leading_words(words) : Words();
    const bool is_tests = names_tests(leading);
    traits.may_run_tests = traits.may_run_tests || may_run_tests(leading);
    traits.tests_other_code = traits.tests_other_code || (is_tests && has_changed_tested_code);
    if (!is_tests && changes_files(program, words)) {
      traits.changes_files = true;
      const bool restores = is_among("git cp mv patch", program);
      traits.restores_files = traits.restores_files || restores;
      traits.tests_other_code = traits.tests_other_code || (restores && traits.names_tests);
      has_changed_tested_code = traits.names_tests;
    }
    is_only_tests = is_only_tests && (is_tests || (program == "cd" && !traits.names_tests));
    traits.names_tests = traits.names_tests || is_tests;
    traits.runs_program = traits.runs_program || is_program;
    traits.runs_git_hooks =
        traits.runs_git_hooks || (program == "git" && has_any(words, "commit push"));
    traits.asks_ci =
        traits.asks_ci || (is_among("gh glab", program) && has_any(words, "checks run ci"));
  }
  traits.exit_is_the_tests = traits.names_tests && is_only_tests;
  return traits;
}

std::vector<std::string> test_commands_in(std::string_view command) {
  std::vector<std::string> found;
  while (!command.empty()) {
    const TakenCommand taken = take_command(command);
    const Words words = without_prelude(taken.words);
    if (words.empty() || is_among(onlookers, base_name(words[0])) ||
        !names_tests(leading_words(words)))
      continue;
    std::string& spelling = found.emplace_back();
    for (const std::string_view word : words) {
      if (contains(word, ">")) break;
      if (!is_among(output_options, word)) spelling.append(word).append(" ");
    }
  }
  return found;
}

}  // namespace babelci::transcript
