// What `fd` picks, and the commands that it runs for that.

#include <algorithm>
#include <charconv>

#include "guard/shell/find.hpp"
#include "guard/shell/regex_globs.hpp"
#include "guard/shell/search.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

constexpr std::string_view fd_valued =
    "-c -d -e -E -j -o -S -t --changed-before --changed-within --color --exact-depth --exclude "
    "--extension --ignore-file --max-depth --max-results --min-depth --owner --search-path --size "
    "--threads --type";

void demand_name(const std::string& pattern, const Options& options, Selection& selection) {
  using Test = Selection::Test;
  const Test::On on = options.has("-p --full-path") ? Test::On::path : Test::On::name;
  const bool has_capital =
      std::any_of(pattern.begin(), pattern.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
  const bool ignores_case = !has_capital || options.has("-i --ignore-case");
  if (options.has("-g --glob")) return selection.demand({pattern, on, ignores_case});
  if (options.has("-F --fixed-strings") || pattern.find(hole) != std::string::npos)
    return selection.demand({"*" + escape_glob(pattern) + "*", on, ignores_case});
  // An anchor may belong to only one of several alternatives.
  const bool has_choice = pattern.find('|') < pattern.find('(');
  const std::string whole = (pattern.starts_with('^') && !has_choice ? "(" : ".*(") + pattern +
                            (pattern.ends_with('$') && !has_choice ? ")" : ").*");
  if (const auto test = test_of_regex(whole, on, ignores_case)) selection.demand(*test);
}

Selection picked_by(const Options& options) {
  Selection selection;
  const std::vector<Arg> types = options.values("-t --type");
  for (const Arg& type : types) {
    Selection::Clause& clause = selection.clauses[0];
    if (types.size() == 1 && listed("d dir directory f file", type.text))
      clause.type = type.text[0];
    if (listed("e empty", type.text) || (types.size() == 1 && listed("l symlink", type.text)))
      clause.picks_nothing = true;
  }
  if (const Arg* const depth = options.value("-d --max-depth --exact-depth")) {
    const std::string_view digits = depth->text;
    std::from_chars(digits.data(), digits.data() + digits.size(), selection.max_depth);
  }
  if (!options.operands.empty()) demand_name(options.operands[0].text, options, selection);
  std::vector<Arg> globs;
  for (const Arg& ending : options.values("-e --extension"))
    globs.push_back({(ending.text.starts_with('.') ? "*" : "*.") + ending.text});
  for (const Arg& glob : options.values("-E --exclude")) globs.push_back({"!" + glob.text});
  apply_globs(globs, selection);
  if (!options.has("-H -u --hidden --unrestricted")) selection.skip(".*");
  if (!options.has("-I -u --no-ignore --no-ignore-vcs --unrestricted"))
    selection.among = Selection::Among::unignored;
  return selection;
}

std::vector<Arg> with_paths(std::vector<Arg> command, Args found) {
  if (std::none_of(command.begin(), command.end(), [](const Arg& arg) {
        return arg.text.find("{}") != std::string::npos ||
               arg.text.find("{.}") != std::string::npos ||
               arg.text.find("{/") != std::string::npos;
      })) {
    command.push_back({"{}"});
  }
  const std::vector<Arg> unknown{{std::string(1, hole)}};
  for (const char* const part : {"{.}", "{/}", "{//}", "{/.}"})
    command = fill_in(command, part, unknown);
  return fill_in(command, "{}", found);
}

}  // namespace

Find read_fd(Args arguments) {
  Find find;
  std::vector<Arg> own;
  bool is_in_command = false;
  for (const Arg& arg : arguments) {
    if (is_in_command) {
      is_in_command = arg.text != ";";
      if (is_in_command) find.commands.back().push_back(arg);
    } else if (listed("-x -X --exec --exec-batch", arg.text)) {
      is_in_command = true;
      find.commands.emplace_back();
    } else {
      own.push_back(arg);
    }
  }
  const Options options(own, fd_valued);
  find.found = options.values("--search-path");
  const Args starts = after(options.operands, 1);
  find.found.insert(find.found.end(), starts.begin(), starts.end());
  if (find.found.empty()) find.found.push_back({"."});
  if (find.found.size() * arguments.size() > most_pairs) find.found = {{std::string(1, hole)}};
  Selection selection = picked_by(options);
  for (Arg& start : find.found) {
    selection.start = start.text;
    start.selection = selected(selection).selection;
  }
  for (std::vector<Arg>& command : find.commands)
    command = with_paths(std::move(command), find.found);
  return find;
}

}  // namespace babelci::shell
