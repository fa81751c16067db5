#include "guard/rules/command_match.hpp"

#include <algorithm>
#include <utility>

#include "core/base/glob.hpp"
#include "guard/rules/flags.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::guard {
namespace {

using shell::Arg;
using shell::Args;
using shell::is_option;
using shell::listed;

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
  if (path == "./") return ".";
  return path.starts_with("./") ? path.substr(2) : path;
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
Operands match_operands(const Words& wanted, Args arguments, const Grammar& grammar,
                        Purpose purpose) {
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

/// As `match_operands`, for a spelling that may end in `no_more`.
Operands match_spelling(Words wanted, Args arguments, const Grammar& grammar, Purpose purpose) {
  if (!wanted.empty() && wanted.back() == no_more) {
    wanted.pop_back();
    if (shell::Options(arguments, grammar.valued).operands.size() != wanted.size()) return {};
  }
  return match_operands(wanted, arguments, grammar, purpose);
}

/// A project's script may do its work whatever options it is given.
bool is_script(std::string_view path) {
  const std::string_view name = shell::base_name(path);
  const bool is_installed = name == path || path.find("bin/") != std::string_view::npos;
  return (!is_installed && stood_in_for(name).empty()) ||
         listed(".sh .bash .py .js .mjs .ts .rb .pl .ps1",
                name.substr(std::min(name.rfind('.'), name.size())));
}

/// As in `./build/$test`: a file of a folder that programs are not installed in.
bool is_own_file(std::string_view path) {
  return path.find('/') != std::string_view::npos && path.find("bin/") == std::string_view::npos;
}

/// One command of a rule, with no choices left in it.
struct Wanted {
  const Matcher* matcher;
  Purpose purpose;
  std::string_view program;
  Words operands{};
  Words options{};

  /// A grant of 0.1 stays as narrow as it was written.
  bool takes_synonyms() const {
    return purpose == Purpose::restrict || matcher->version != Version::v0_1;
  }

  bool names(std::string_view option) const {
    return std::find(options.begin(), options.end(), option) != options.end() ||
           std::count(matcher->any_arg.begin(), matcher->any_arg.end(), option) > 0;
  }
};

Operands match_any_spelling(const Wanted& wanted, std::string_view program, Args arguments,
                            const Grammar& grammar) {
  Operands best = match_operands(wanted.operands, arguments, grammar, wanted.purpose);
  if (best.match == Match::yes || !wanted.takes_synonyms()) return best;
  for (Words& other : other_spellings(program, wanted.operands)) {
    const Operands found = match_spelling(std::move(other), arguments, grammar, wanted.purpose);
    if (found.match > best.match) best = found;
  }
  return best;
}

/// Whether the options are those that the rule asks for, and make the command the real act.
bool options_fit(const Wanted& wanted, const shell::Step& step, std::string_view program) {
  const std::vector<std::string>& any_arg = wanted.matcher->any_arg;
  const bool spares_rehearsals = wanted.purpose == Purpose::restrict &&
                                 wanted.matcher->version != Version::v0_1 && !step.launches &&
                                 !is_script(step.argv[0].text);
  if (wanted.options.empty() && any_arg.empty() && !spares_rehearsals) return true;
  const Flags flags(program, shell::after(step.argv, 1));
  const auto present = [&](std::string_view pattern) { return flags.has(pattern); };
  const std::string_view rehearsal = spares_rehearsals ? flags.rehearsal() : "";
  return (rehearsal.empty() || wanted.names(rehearsal)) &&
         std::all_of(wanted.options.begin(), wanted.options.end(), present) &&
         (any_arg.empty() || std::any_of(any_arg.begin(), any_arg.end(), present));
}

/// Turns the rule's `docker compose up` into `docker-compose up`, if that is the step's program.
bool take_stand_in(Wanted& wanted, std::string_view name) {
  const Words meaning = stood_in_for(name);
  if (meaning.empty() || meaning[0] != wanted.program || wanted.operands.size() < meaning.size() ||
      !std::equal(meaning.begin() + 1, meaning.end(), wanted.operands.begin())) {
    return false;
  }
  wanted.program = name;
  if (meaning.size() > 1) wanted.operands.erase(wanted.operands.begin());
  return true;
}

Match match_wanted(Wanted wanted, const shell::Step& step) {
  const Arg& first = step.argv[0];
  const std::string_view name = shell::program_name(first.text);
  const bool computed = name.find('\0') != std::string_view::npos;
  if (!computed && !glob::matches(wanted.program, name)) {
    if (!wanted.takes_synonyms()) return Match::no;
    if (family_of(wanted.program) == family_of(name)) {
      wanted.program = name;
    } else if (!take_stand_in(wanted, name)) {
      return Match::no;
    }
  }
  // A variable that supplies only the folder leaves the name plain to see.
  const bool derived = step.derived || (first.derived && first.wholly_derived);
  const Match of_program =
      match_word(wanted.program, {.text = std::string(name), .derived = derived});
  if (of_program == Match::no) return Match::no;

  const Args arguments = Args(step.argv).subspan(1);
  const bool is_other_file = is_own_file(first.text) && of_program == Match::maybe &&
                             !wanted.matcher->command.empty() &&
                             !is_script(wanted.matcher->command[0]);
  const bool unlikely = computed && (is_other_file || names_another_kind(first, wanted.program));
  // `$COMMAND` may be a whole line, but `./$test` is a file.
  if (computed && first.may_split && first.text.starts_with('\0') && arguments.empty()) {
    return unlikely ? Match::no : Match::maybe;
  }
  const std::string_view known_as = family_of(computed ? wanted.program : name);
  Grammar grammar = grammar_of(known_as);
  // In `docker -H prod`, the rule means the option's value.
  if (std::any_of(wanted.options.begin(), wanted.options.end(),
                  [&](std::string_view option) { return listed(grammar.valued, option); })) {
    grammar.valued = {};
  }
  if (computed) grammar.takes_targets = false;
  const Operands operands =
      match_any_spelling(wanted, computed ? "" : known_as, arguments, grammar);
  const Match match = std::min(of_program, operands.match);
  if (match == Match::no) return match;
  // In `$CC $CFLAGS`, nothing points to this rule; in `$CC push -f`, something does.
  if (unlikely && (wanted.operands.empty() || operands.match != Match::yes)) return Match::no;
  // Nor does anything in `$PYTHON -m pytest "$file"`.
  if (wanted.options.empty() && wanted.matcher->any_arg.empty() && computed &&
      operands.match == Match::maybe && is_option(arguments[0].text)) {
    return Match::no;
  }
  if (options_fit(wanted, step, known_as)) return match;
  return operands.open_ended && !computed ? Match::maybe : Match::no;
}

/// Tries each choice of the words that are left.
Match match_choices(Wanted wanted, std::span<const std::string> words, const shell::Step& step) {
  const auto with = [](Wanted more, std::string_view word) {
    if (more.program.empty()) {
      more.program = shell::program_name(word);
    } else {
      Words& list = is_option(word) ? more.options : more.operands;
      list.push_back(word);
    }
    return more;
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool may_choose = words[i].starts_with('{') && wanted.matcher->version != Version::v0_1;
    const Words choices = may_choose ? choices_in(words[i]) : Words();
    if (choices.size() < 2) {
      wanted = with(std::move(wanted), words[i]);
      continue;
    }
    Match best = Match::no;
    for (const std::string_view choice : choices) {
      best = std::max(best, match_choices(with(wanted, choice), words.subspan(i + 1), step));
    }
    return best;
  }
  return match_wanted(std::move(wanted), step);
}

/// Turns most steps away before anything is built.
bool may_run(std::string_view program, std::string_view name) {
  return program.starts_with('{') || name.find('\0') != std::string_view::npos ||
         glob::matches(program, name) || family_of(program) == family_of(name) ||
         !stood_in_for(name).empty();
}

}  // namespace

Match match_command(const Matcher& matcher, const shell::Step& step, Purpose purpose) {
  if (matcher.command.empty() && matcher.any_arg.empty()) return Match::yes;
  if (step.argv.empty()) return Match::no;
  if (matcher.command.empty()) return match_wanted({&matcher, purpose, "*"}, step);
  if (!may_run(shell::program_name(matcher.command[0]), shell::program_name(step.argv[0].text))) {
    return Match::no;
  }
  return match_choices({&matcher, purpose, {}}, matcher.command, step);
}

std::vector<shell::Step> separate_targets(const shell::Step& step) {
  constexpr std::size_t most_words = 64;
  if (step.argv.empty() || step.argv.size() > most_words) return {};
  const Grammar& grammar = grammar_of(family_of(shell::program_name(step.argv[0].text)));
  if (!grammar.takes_targets) return {};
  shell::Step bare = step;
  bare.argv.resize(1);
  std::vector<Arg> targets;
  for (std::size_t i = 1; i < step.argv.size(); ++i) {
    const std::string& before = step.argv[i - 1].text;
    const std::string& word = step.argv[i].text;
    const bool may_be_value = is_option(before) && !listed(grammar.flags, before) &&
                              before.find_first_of("=0123456789") == std::string::npos;
    const bool is_target = !may_be_value && !is_option(word) && word.find('=') == std::string::npos;
    std::vector<Arg>& list = is_target ? targets : bare.argv;
    list.push_back(step.argv[i]);
  }
  std::vector<shell::Step> jobs(targets.size() > 1 ? targets.size() : 0, bare);
  for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].argv.push_back(targets[i]);
  return jobs;
}

}  // namespace babelci::guard
