#include "guard/rules/command_match.hpp"

#include <algorithm>
#include <utility>

#include "core/base/glob.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::guard {
namespace {

using shell::Arg;
using shell::Args;
using shell::is_option;
using shell::listed;

/// How a program's options read. One that is not listed may or may not take the next word, and
/// both readings are tried.
struct Grammar {
  std::string_view programs{};
  std::string_view valued{};
  std::string_view flags{};
  bool takes_targets = false;  ///< Each operand is a job of its own, as in `make clean deploy`.
};

constexpr Grammar grammars[] = {
    {"git", shell::git_valued_options,
     "-p -P --paginate --no-pager --bare --no-replace-objects --literal-pathspecs "
     "--no-optional-locks --no-advice"},
    {"make gmake", "-C -f -I -o -W --directory --file --makefile --include-dir --old-file",
     "-s -k -B -e -i -r -w -n --silent --keep-going --always-make --no-print-directory", true},
    {"ninja", "-C -f -j -k -l -d -t", "-v -n", true},
    {"gradle gradlew", "-x -p -b --exclude-task --project-dir --tests", "-q -i --offline", true},
    {"mvn mvnw", "-pl -P -f -s -T --projects", "-q -B -o -U -am", true},
    {"rake", "-f -C -r", "-q -t --trace", true},
    {"npm pnpm yarn bun", "-w -C --prefix --workspace --registry --filter --cwd --dir",
     "-s -g -y -r --silent --global --yes --recursive --workspaces --if-present"},
    {"docker podman", "-H -c -l -f -p --host --context --config --log-level --file --project-name",
     "-D --debug --tls --tlsverify"},
    {"kubectl helm oc", "-n -s -l -o --namespace --context --kube-context --kubeconfig --cluster",
     "-A --all-namespaces --debug"},
    {"cargo", "-Z -C --config --color", "-q -v --quiet --verbose --locked --offline --frozen"},
    {"gh", "-R --repo"}};

/// Programs whose long options have one dash, so that `-name` is not four flags.
constexpr std::string_view without_clusters =
    "find java javac go terraform tofu gcc g++ cc c++ clang clang++ openssl ffmpeg xcodebuild mvn";

const Grammar& grammar_of(std::string_view program) {
  static constexpr Grammar unknown;
  for (const Grammar& grammar : grammars) {
    if (listed(grammar.programs, program)) return grammar;
  }
  return unknown;
}

/// Variables that by custom name one kind of program, and the starts of those programs' names.
struct Custom {
  std::string_view variables;
  std::string_view programs;
};

constexpr Custom customs[] = {{"CC CXX CPP FC AS LD", "cc c++ cpp gcc g++ clang gfortran as ld"},
                              {"AR", "ar"},
                              {"PYTHON PYTHON3 PYTHON_BIN PY", "py"},
                              {"PIP", "pip uv"},
                              {"PYTEST", "py"},
                              {"NODE", "node"},
                              {"RUBY", "ruby"},
                              {"PERL", "perl"},
                              {"PHP", "php"},
                              {"JAVA JAVAC", "java"},
                              {"GO", "go"},
                              {"CARGO RUSTC", "cargo rustc"},
                              {"CMAKE", "cmake"},
                              {"EDITOR VISUAL PAGER", "vi nvim nano emacs ed code less more cat"},
                              {"GREP", "grep rg"},
                              {"JQ", "jq"}};

/// Whether the word is such a variable, as in `$CC` or `${CC:-gcc}`, and `program` of another kind.
bool names_another_kind(const Arg& word, std::string_view program) {
  std::string_view name = word.source;
  if (word.text.size() != 1 || !name.starts_with('$')) return false;
  name.remove_prefix(name.starts_with("${") ? 2 : 1);
  const std::string_view rest = name.substr(shell::name_length(name));
  name.remove_suffix(rest.size());
  if (name.empty() || shell::has_wildcard(program) || rest.find(program) != std::string::npos) {
    return false;
  }
  for (const Custom& custom : customs) {
    if (!listed(custom.variables, name)) continue;
    for (std::size_t size = 1; size <= program.size(); ++size) {
      if (listed(custom.programs, program.substr(0, size))) return false;
    }
    return true;
  }
  return false;
}

std::string_view without_dot(std::string_view path) {
  return path.size() > 2 && path.starts_with("./") ? path.substr(2) : path;
}

Match match_word(std::string_view pattern, const Arg& arg) {
  if (!arg.computed()) {
    if (!glob::matches(without_dot(pattern), without_dot(arg.text))) return Match::no;
    return arg.derived ? Match::maybe : Match::yes;
  }
  if (glob::matches(pattern, arg.text)) return Match::yes;
  if (shell::has_wildcard(pattern)) return arg.text.starts_with('\0') ? Match::maybe : Match::no;
  std::string shape = shell::escape_glob(arg.text);
  std::replace(shape.begin(), shape.end(), '\0', '*');
  return glob::matches(shape, pattern) ? Match::maybe : Match::no;
}

struct Operands {
  Match match = Match::no;
  bool open_ended = false;  ///< One of them could expand to any further arguments.
};

/// Walks the arguments once, keeping for each count of `wanted` how surely it has been reached.
Operands match_operands(const std::vector<std::string_view>& wanted, Args arguments,
                        const Grammar& grammar, Purpose purpose) {
  Operands result;
  std::vector<Match> reached(wanted.size() + 1, Match::no);
  reached[0] = Match::yes;
  bool may_be_value = false;
  bool in_front = true;
  for (std::size_t i = 0; i < arguments.size() && reached.back() != Match::yes; ++i) {
    const Arg& arg = arguments[i];
    if (is_option(arg.text)) {
      // After the subcommand the same letter can mean something else.
      const bool known = in_front || grammar.takes_targets;
      const bool valued = known && listed(grammar.valued, arg.text);
      may_be_value = !valued && !(known && listed(grammar.flags, arg.text)) && arg.text != "--" &&
                     arg.text.find('=') == std::string::npos &&
                     arg.text.find_first_of("0123456789") != 2;
      if (valued) ++i;
      continue;
    }
    const bool setting = (grammar.takes_targets && arg.text.find('=') != std::string::npos) ||
                         (in_front && arg.text.starts_with('+'));
    const bool passable = std::exchange(may_be_value, false) || setting;
    const bool later_target = grammar.takes_targets && purpose == Purpose::restrict;
    // A computed word counts only among the leading operands.
    const bool counts = !arg.computed() || (!passable && (in_front || !grammar.takes_targets));
    for (std::size_t k = wanted.size(); k-- > 0;) {
      if (reached[k] == Match::no) continue;
      const Match word = counts ? match_word(wanted[k], arg) : Match::no;
      reached[k + 1] = std::max(reached[k + 1], std::min(reached[k], word));
      if (word == Match::maybe && arg.may_split) {
        reached.back() = std::max(reached.back(), Match::maybe);
        result.open_ended = true;
      }
      if (!passable && !later_target) reached[k] = Match::no;
    }
    in_front = in_front && passable;
  }
  result.match = reached.back();
  return result;
}

/// The arguments that a rule can look for, and the one-letter flags among them.
struct Flags {
  std::vector<std::string_view> words;
  std::string letters;

  Flags(std::string_view program, Args arguments) {
    const bool has_prose = listed("git gh glab hg svn jj", program);
    const bool clusters = !listed(without_clusters, program);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string_view word = arguments[i].text;
      words.push_back(word);
      bool takes_prose = has_prose && listed("--message --title --body --grep --notes", word);
      if (clusters && is_option(word) && word[1] != '-' && word.find(' ') == std::string::npos) {
        const std::string_view cluster = cluster_of(word.substr(1), has_prose);
        letters += cluster;
        takes_prose = has_prose && cluster.size() + 1 == word.size() && word.back() == 'm';
      }
      // A message is prose, whatever it starts with.
      if (takes_prose && i + 1 < arguments.size() &&
          arguments[i + 1].text.find(' ') != std::string::npos) {
        ++i;
      }
    }
  }

  /// The letters up to one that takes the rest as its value.
  static std::string_view cluster_of(std::string_view letters, bool is_git) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const char c = letters[i];
      if (is_git && listed("m o S", {&c, 1})) return letters.substr(0, i + 1);
      if (c == '_' || (shell::name_length({&c, 1}) == 0 && (c < '0' || c > '9'))) {
        return letters.substr(0, c == '=' && i == 1 ? 1 : std::min<std::size_t>(i, 1));
      }
    }
    return letters;
  }

  bool has(std::string_view pattern) const {
    const std::string_view wanted = pattern.substr(1);
    const bool is_cluster = pattern[0] == '-' && !wanted.empty() && wanted.size() <= 3 &&
                            wanted[0] != '-' && !shell::has_wildcard(wanted);
    if (is_cluster && wanted.find_first_not_of(letters) == std::string_view::npos) return true;
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
      return glob::matches(pattern, word) ||
             (word.starts_with("--") && word.substr(0, word.find('=')) == pattern);
    });
  }
};

}  // namespace

Match match_command(const Rule& rule, const shell::Step& step, Purpose purpose) {
  if (step.argv.empty()) return Match::no;
  const Arg& first = step.argv[0];
  const std::string_view program = shell::program_name(rule.command[0]);
  const std::string_view name = shell::program_name(first.text);
  const bool computed = name.find('\0') != std::string_view::npos;
  if (!computed && !glob::matches(program, name)) return Match::no;
  // A variable that supplies only the folder leaves the name plain to see.
  const bool derived = step.derived || (first.derived && first.wholly_derived);
  const Match of_program = match_word(program, {.text = std::string(name), .derived = derived});
  if (of_program == Match::no) return Match::no;

  std::vector<std::string_view> wanted;
  std::vector<std::string_view> required;
  for (const std::string& word : std::span(rule.command).subspan(1)) {
    std::vector<std::string_view>& list = is_option(word) ? required : wanted;
    list.push_back(word);
  }
  const Args arguments = Args(step.argv).subspan(1);
  const bool unlikely = computed && names_another_kind(first, program);
  // `$COMMAND` may be a whole line, but `./$test` is a file.
  if (computed && first.may_split && first.text.starts_with('\0') && arguments.empty()) {
    return unlikely ? Match::no : Match::maybe;
  }
  const std::string_view known_as = computed ? program : name;
  Grammar grammar = grammar_of(known_as);
  // In `docker -H prod`, the rule means the option's value.
  if (std::any_of(required.begin(), required.end(),
                  [&](std::string_view option) { return listed(grammar.valued, option); })) {
    grammar.valued = {};
  }
  if (computed) grammar.takes_targets = false;
  const Operands operands = match_operands(wanted, arguments, grammar, purpose);
  const Match match = std::min(of_program, operands.match);
  if (match == Match::no) return match;
  // In `$CC $CFLAGS`, nothing points to this rule; in `$CC push -f`, something does.
  if (unlikely && (wanted.empty() || operands.match != Match::yes)) return Match::no;
  if (required.empty() && rule.any_arg.empty()) {
    // In `$PYTHON -m pytest "$file"`, nothing points to this rule.
    const bool far_fetched =
        computed && operands.match == Match::maybe && is_option(arguments[0].text);
    return far_fetched ? Match::no : match;
  }

  const Flags flags(known_as, arguments);
  const auto present = [&](std::string_view pattern) { return flags.has(pattern); };
  if (std::all_of(required.begin(), required.end(), present) &&
      (rule.any_arg.empty() || std::any_of(rule.any_arg.begin(), rule.any_arg.end(), present))) {
    return match;
  }
  return operands.open_ended && !computed ? Match::maybe : Match::no;
}

}  // namespace babelci::guard
