// What a command prints, where that can be told.

#include <algorithm>

#include "guard/shell/search.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

/// Whether the command prints a tool's environment for `eval`.
bool prints_set_up(std::string_view program, Args arguments) {
  if (listed("ssh-agent dircolors dbus-launch lesspipe", program)) return true;
  if (arguments.empty()) return false;
  const std::string_view verb = arguments[0].text;
  return listed("completion completions", verb) ||
         (listed("pyenv rbenv nodenv goenv jenv direnv conda mamba micromamba brew opam fnm mise "
                 "rtx asdf starship zoxide minikube docker-machine luarocks poetry pixi",
                 program) &&
          (verb.starts_with("shell") ||
           listed("init virtualenv-init hook export env activate docker-env path", verb)));
}

bool prints_branch(std::string_view words) {
  return words == "branch --show-current" || words == "rev-parse --abbrev-ref HEAD" ||
         words == "symbolic-ref --short HEAD";
}

std::string with_line_breaks(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escape = text.substr(i, 2) == "\\n" || text.substr(i, 2) == "\\0";
    decoded += escape ? '\n' : text[i];
    if (escape) ++i;
  }
  return decoded;
}

std::string echoed(Args arguments) {
  bool escapes = false;
  for (; !arguments.empty() && listed("-n -e -E -ne -en", arguments[0].text);
       arguments = arguments.subspan(1)) {
    escapes = escapes || arguments[0].text.find('e') != std::string::npos;
  }
  const std::string line = joined(arguments).text;
  return (escapes ? with_line_breaks(line) : line) + "\n";
}

std::optional<std::string> printed(Args arguments) {
  if (!arguments.empty() && arguments[0].text == "--") arguments = after(arguments, 1);
  if (arguments.empty() || arguments[0].text == "-v") return std::nullopt;
  const std::string format = with_line_breaks(arguments[0].text);
  if (format.size() * arguments.size() > 65536) return std::nullopt;
  std::string out;
  std::size_t next = 1;
  do {
    for (std::size_t i = 0; i < format.size(); ++i) {
      if (format[i] != '%') {
        out += format[i];
      } else if (++i == format.size()) {
        return std::nullopt;
      } else if (format[i] == '%') {
        out += '%';
      } else {
        const bool is_plain = format[i] == 's';
        i = std::min(format.find_first_not_of("-+ #.0123456789", i), format.size());
        if (next < arguments.size()) out += is_plain ? arguments[next].text : std::string(1, hole);
        next = std::min(next + 1, arguments.size());
      }
    }
  } while (next > 1 && next < arguments.size());
  return out;
}

/// A list of files after `grep WORD` or `grep -v WORD` has sifted their names.
std::vector<Arg> sifted(std::vector<Arg> files, const Options& options) {
  constexpr std::size_t most_files = 64;
  constexpr std::size_t most_tests = 32;
  if (options.operands.size() != 1 || files.size() > most_files ||
      options.given.size() != options.values("-v -E -F -z").size()) {
    return {};
  }
  std::string word = unescape_glob(options.operands[0].text);
  const bool at_start = word.starts_with('^');
  const bool at_end = word.ends_with('$');
  if (word.find_first_of("|*?[(+") != std::string::npos || word.size() < 2) return {};
  word = escape_glob(word.substr(at_start ? 1 : 0, word.size() - at_start - at_end));
  for (Arg& file : files) {
    if (!file.selection || file.selection->clauses[0].tests.size() > most_tests) return {};
    Selection selection = *file.selection;
    selection.demand({.glob = (!at_start                ? "*"
                               : word.starts_with("./") ? ""
                                                        : "./") +
                              word + (at_end ? "" : "*"),
                      .on = Selection::Test::On::path,
                      .negated = options.has("-v")});
    file.selection = selected(std::move(selection)).selection;
  }
  return files;
}

}  // namespace

Feed Walker::output_of(Args argv, const Context& context) const {
  const std::string_view program = program_name(argv[0].text);
  const Args arguments = after(argv, 1);
  if (program == "echo" && arguments.size() == 1 && arguments[0].selection)
    return {.files = {arguments[0]}};
  if (program == "echo") return {.text = echoed(arguments)};
  if (program == "printf") return {.text = printed(arguments)};
  if (program == "pwd") return {.text = variable("PWD")[0].text};
  if (program == "git" && arguments.size() == 2 && arguments[1].text == "--show-toplevel" &&
      inside(surroundings_.root, place_.folders[0].path)) {
    return {.text = surroundings_.root};
  }
  if (program == "git" && arguments.size() <= 3 && prints_branch(joined(arguments).text)) {
    if (std::string name = switches_.current(place_.folders[0].path); !name.empty()) {
      return {.text = std::move(name)};
    }
  }
  if (!arguments.empty() &&
      (program == "which" || (program == "command" && arguments[0].text == "-v"))) {
    return {.text = arguments.back().text};
  }
  const bool passes_on =
      program == "tee" || (program == "cat" && (arguments.empty() || arguments[0].text == "-"));
  if (passes_on && context.input != nullptr) return *context.input;
  if (program == "cat" && arguments.size() == 1) return {.source = arguments[0]};
  return {.sets_up = prints_set_up(program, arguments),
          .files = files_listed(program, arguments, context)};
}

std::vector<Arg> Walker::files_listed(std::string_view program, Args arguments,
                                      const Context& context) const {
  if (program == "ls") {
    // Only a glob's matches are printed with their folders.
    std::vector<Arg> files = Options(arguments, "").operands;
    std::erase_if(files, [](const Arg& file) { return file.glob.empty(); });
    return files;
  }
  if (listed("sort uniq head tail tr", program) && context.input != nullptr) {
    return context.input->files;
  }
  if (program == "git" && !arguments.empty() && arguments[0].text == "ls-files") {
    Options options(after(arguments, 1), "-x --exclude");
    if (options.operands.empty()) options.operands.push_back({"."});
    // Other options list other files, or more than names.
    if (options.given.size() != options.values("-z -c --cached").size()) return {};
    return files_in_pathspecs(options.operands, Selection::Among::committed, surroundings_.root);
  }
  std::optional<Search> search = read_search(program, arguments, surroundings_.root);
  if (!search) return {};
  if (search->prints == Search::Prints::names) return std::move(search->places);
  if (context.input == nullptr || search->prints != Search::Prints::lines) return {};
  return sifted(context.input->files, Options(arguments, ""));
}

}  // namespace babelci::shell
