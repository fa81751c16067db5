// One simple command: its step, what it does to the shell, and what it prints.

#include <algorithm>
#include <utility>

#include "guard/shell/find.hpp"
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
  std::string line;
  for (const Arg& arg : arguments) line.append(line.empty() ? "" : " ").append(arg.text);
  return (escapes ? with_line_breaks(line) : line) + "\n";
}

std::optional<std::string> printed(Args arguments) {
  if (arguments.empty() || is_option(arguments[0].text)) return std::nullopt;
  const std::string format = with_line_breaks(arguments[0].text);
  if (format.size() * arguments.size() > 65536) return std::nullopt;
  std::string out;
  std::size_t next = 1;
  do {
    for (std::size_t i = 0; i < format.size(); ++i) {
      if (format[i] != '%') {
        out += format[i];
      } else if (++i == format.size() || format[i] != 's') {
        return std::nullopt;
      } else if (next < arguments.size()) {
        out += arguments[next++].text;
      }
    }
  } while (next > 1 && next < arguments.size());
  return out;
}

}  // namespace

void Walker::add_writes(std::size_t step, Args targets, const Write& how) {
  for (const Folder& folder : place_.folders) {
    Writer(reading_.steps[step], folder, surroundings_.disk).add_each(targets, how);
  }
}

Feed Walker::run(Args argv, Context context) {
  if (argv.empty() || argv[0].text.empty()) return {};
  context.depth += 4;
  if (context.depth > 4 * deepest_nesting) cannot_read("it nests too deeply");
  std::size_t size = 0;
  for (const Arg& arg : argv) size += arg.text.size() + 4;
  const std::string_view program = program_name(argv[0].text);
  if (context.input != nullptr &&
      listed("cat tee sort uniq head tail xargs git patch apply_patch", program)) {
    size += (context.input->text ? context.input->text->size() : 0) + context.input->files.size();
  }
  arguments_left_ -= std::min(argv.size(), arguments_left_);
  if (arguments_left_ == 0) size = work_left_;
  if (context.depth > 4 * deepest_nesting || !spend(size)) return {};

  const Args arguments = argv.subspan(1);
  if (context.in_string && argv[0].text == std::string(1, hole) &&
      (arguments.empty() || argv[0].source == "$...")) {
    cannot_read("it runs text that is computed");
    return {};
  }
  const std::size_t step = reading_.steps.size();
  reading_.steps.push_back({.argv = {argv.begin(), argv.end()},
                            .folder = place_.folders[0].path,
                            .implied = context.implied,
                            .guarded = context.guarded,
                            .derived = context.derived,
                            .repeats = context.repeats,
                            .decides_exit = context.decides_exit});
  if (listed("cd pushd popd", program)) {
    reading_.steps[step].transparent = true;
    change_folder(program, arguments);
    return {};
  }
  if (program == "find") {
    Find find = read_find(arguments);
    if (find.deletes) add_writes(step, find.found, {.path = {}, .follows_link = false});
    Context inside = context.aside();
    inside.repeats = true;
    for (const std::vector<Arg>& command : find.commands) run(command, inside);
    return {.files = std::move(find.found)};
  }
  Feed output = output_of(program, arguments, context);
  if (builtin(program, arguments, context) || wrapper(step, argv, context) ||
      runs_text(step, argv, context)) {
    return output;
  }
  const std::optional<std::string> no_input;
  for (const Folder& folder : place_.folders) {
    Writer(reading_.steps[step], folder, surroundings_.disk)
        .add_program(context.input != nullptr ? context.input->text : no_input);
  }
  launcher(argv, context);
  return output;
}

Feed Walker::output_of(std::string_view program, Args arguments, const Context& context) const {
  if (program == "echo") return {.text = echoed(arguments)};
  if (program == "printf") return {.text = printed(arguments)};
  if (program == "pwd") return {.text = variable("PWD")[0].text};
  if (program == "ls") {
    // Only a glob's matches are printed with their folders.
    Feed feed{.files = Options(arguments, "").operands};
    std::erase_if(feed.files, [](const Arg& file) { return file.glob.empty(); });
    return feed;
  }
  if (program == "git" && arguments.size() == 2 && arguments[1].text == "--show-toplevel" &&
      inside(surroundings_.root, place_.folders[0].path)) {
    return {.text = surroundings_.root};
  }
  if (!arguments.empty() &&
      (program == "which" || (program == "command" && arguments[0].text == "-v"))) {
    return {.text = arguments.back().text};
  }
  const bool passes_on = program == "tee" || (program == "cat" && arguments.empty());
  if (passes_on && context.input != nullptr) return *context.input;
  if (listed("sort uniq head tail", program) && context.input != nullptr) {
    return {.files = context.input->files};
  }
  return {.sets_up = prints_set_up(program, arguments)};
}

bool Walker::builtin(std::string_view program, Args arguments, const Context& context) {
  if (listed("export local declare readonly typeset", program)) {
    for (const Arg& arg : arguments) assign(arg);
  } else if (listed("read unset mapfile readarray getopts", program)) {
    bool reads_files = program == "read" && context.input != nullptr &&
                       !context.input->files.empty() && spend(context.input->files[0].text.size());
    for (const Arg& name : Options(arguments, "-d -p -t -n -N -u").operands) {
      assign(name.text, reads_files ? std::optional(context.input->files[0]) : std::nullopt);
      reads_files = false;
    }
  } else if (program == "shift") {
    const std::string_view count = arguments.empty() ? std::string_view("1") : arguments[0].text;
    if (count.size() == 1 && count[0] >= '0' && count[0] <= '9' && !context.repeats) {
      place_.shifted += static_cast<std::size_t>(count[0] - '0');
    } else {
      place_.parameters = nullptr;
    }
  } else if (program == "set") {
    Options options(arguments, "-o", Options::Order::before_operands);
    if (options.operands.empty() || options.operands[0].text.starts_with('+')) return true;
    place_.parameters = std::make_shared<std::vector<Arg>>(std::move(options.operands));
    place_.shifted = 0;
  } else {
    return false;
  }
  return true;
}

void Walker::change_folder(std::string_view program, Args arguments) {
  constexpr std::size_t deepest_stack = 16;
  const std::vector<Folder> before = place_.folders;
  const Options options(arguments, "");
  const Arg target = options.operands.empty() ? variable("HOME")[0] : options.operands[0];
  if (program == "popd") {
    if (place_.stack.empty()) return;
    place_.folders = std::move(place_.stack.back());
    place_.stack.pop_back();
    place_.fallback.clear();
  } else if (target.text == "-") {
    place_.folders = place_.previous.empty() ? std::vector<Folder>(1) : place_.previous;
    place_.fallback.clear();
  } else {
    for (Folder& folder : place_.folders) {
      const std::vector<std::string> matched =
          target.glob.empty() || folder.path.empty()
              ? std::vector<std::string>()
              : expand_glob(beneath(escape_glob(folder.path), target.glob), surroundings_.disk);
      folder = folder.entered(matched.empty() ? target : Arg{matched[0]});
    }
    const std::string& reached = place_.folders[0].path;
    if (!target.computed() && !reached.empty() && place_.fallback.empty() &&
        surroundings_.disk.kind(reached) != Disk::Kind::folder) {
      place_.fallback = {{before[0].path, true}};
    }
  }
  if (program == "pushd" && place_.stack.size() < deepest_stack) place_.stack.push_back(before);
  place_.previous = before;
}

}  // namespace babelci::shell
