// Programs that do nothing but start a command, or run text as one.

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/find.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

struct Wrapper {
  std::string_view programs;
  std::string_view valued{};
  std::size_t own_operands = 0;
  std::string_view chdir{};     ///< Options that name the folder to run in.
  std::string_view runs_not{};  ///< Options with which it starts nothing.
};

constexpr Wrapper wrappers[] = {
    {"env", "-u -C -S -a --unset --chdir --split-string --argv0", 0, "-C --chdir"},
    {"sudo doas",
     "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --role --type", 0,
     "-D --chdir", "-l -v -e --list --validate"},
    {"time", "-f -o --format --output"},
    {"timeout gtimeout", "-s -k --signal --kill-after", 1},
    {"command", "", 0, "", "-v -V"},
    {"exec", "-a"},
    {"arch"},
    {"nice ionice", "-n -c --adjustment --class --classdata"},
    {"stdbuf", "-i -o -e --input --output --error"},
    {"flock", "-w -E --timeout --wait --conflict-exit-code", 1},
    {"taskset chrt", "", 1},
    {"strace ltrace", "-e -o -p -s -u -E -P"},
    {"xvfb-run", "-s -n -e -f --server-args"},
    {"nohup setsid builtin coproc busybox unbuffer chronic caffeinate cross-env noglob nocorrect"}};

/// What `xargs` makes of its input, in one list.
std::vector<Arg> items_of(const Feed* input) {
  if (input != nullptr && !input->files.empty()) return input->files;
  if (input == nullptr || !input->text) return {{.text = {hole}, .may_split = true}};
  std::string text = *input->text;
  std::replace(text.begin(), text.end(), '\n', ' ');
  std::vector<Arg> items;
  for (const std::string_view item : text::split(text, ' ')) {
    if (item.empty()) continue;
    items.push_back({.text = std::string(item),
                     .glob = has_wildcard(item) ? std::string(item) : "",
                     .derived = true});
  }
  return items;
}

}  // namespace

bool Walker::wrapper(std::size_t step, Args argv, Context context) {
  const std::string_view program = program_name(argv[0].text);
  const Wrapper* const known = row_for(wrappers, program);
  if (known == nullptr) return false;
  const Options options(after(argv, 1), known->valued, in_front);
  if (options.has(known->runs_not)) return true;
  Args command = after(options.operands, known->own_operands);
  const Args settings = command;
  while (!command.empty() &&
         (command[0].text == "-" || (name_length(command[0].text) > 0 &&
                                     command[0].text[name_length(command[0].text)] == '='))) {
    command = after(command, 1);
  }
  const Arg* const split = program == "env" ? options.value("-S --split-string") : nullptr;
  if (command.empty() && listed("sudo doas", program) && options.has("-s -i --shell --login")) {
    run(std::vector<Arg>{{"sh"}}, context);
  }
  if (command.empty() && split == nullptr) return true;

  reading_.steps[step].transparent = !listed("sudo doas", program);
  std::optional<Subshell> subshell;
  if (!listed("command builtin time", program)) subshell.emplace(*this);
  if (program == "env") {
    for (const Arg& name : options.values("-u --unset")) export_variable(name);
  }
  for (const Arg& setting : settings.first(settings.size() - command.size())) {
    export_variable(setting);
  }
  if (const Arg* const folder = options.value(known->chdir)) change_folder("cd", {folder, 1});
  if (split != nullptr) {
    const auto text = std::find_if(argv.begin() + 1, argv.end(),
                                   [&](const Arg& arg) { return arg.text.ends_with(split->text); });
    run_text({split->text + " " + joined(after({text, argv.end()}, 1)).text}, context);
  } else if (program == "flock" && listed("-c --command", command[0].text)) {
    run_text(joined(after(command, 1)), context);
  } else {
    context.in_string = false;
    run(command, context);
  }
  return true;
}

bool Walker::runs_text(std::size_t step, Args argv, const Context& context) {
  const std::string_view program = program_name(argv[0].text);
  const Args arguments = after(argv, 1);
  Context later = context.aside();
  const bool names_a_shell = program.find(hole) != std::string_view::npos &&
                             (argv[0].source.find("SHELL") != std::string::npos ||
                              argv[0].source.find("BASH") != std::string::npos);
  if (names_a_shell || listed("sh bash dash zsh ksh ash mksh fish source .", program)) {
    shell(step, argv, context);
  } else if (listed("pwsh powershell cmd", program)) {
    windows_shell(step, argv, context);
  } else if (program == "eval") {
    reading_.steps[step].transparent = true;
    if (arguments.size() != 1 || !arguments[0].sets_up) run_text(joined(arguments), context);
  } else if (program == "xargs") {
    reading_.steps[step].transparent = true;
    xargs(arguments, later);
  } else if (program == "parallel") {
    const Options options(arguments, "-j -n -N -L -P --jobs", in_front);
    const auto mark = std::find_if(options.operands.begin(), options.operands.end(),
                                   [](const Arg& arg) { return arg.text.starts_with(":::"); });
    const Arg command = joined({options.operands.begin(), mark});
    const Subshell subshell(*this);
    if (mark == options.operands.end()) run_text(command, later);
    for (const Arg& item : after({mark, options.operands.end()}, 1)) {
      const bool marked = command.text.find("{}") != std::string::npos;
      run_text(marked ? joined(fill_in({&command, 1}, "{}", {&item, 1}))
                      : Arg{command.text + " " + item.text},
               later);
      if (work_left_ == 0) break;
    }
  } else if (program == "trap" || program == "alias") {
    const Options options(arguments, "", in_front);
    later.repeats = program == "alias" || context.repeats;
    for (const Arg& arg : options.operands) {
      const Subshell subshell(*this);
      const std::size_t equals = arg.text.find('=');
      if (program == "alias" && equals != std::string::npos)
        run_text(tail_of(arg, equals + 1), later);
      if (program == "trap" && &arg == options.operands.data() && arg.text != "-")
        run_text(arg, later);
    }
  } else if (program == "watch") {
    later.repeats = true;
    const Subshell subshell(*this);
    run_text(joined(Options(arguments, "-n --interval", in_front).operands), later);
  } else if (listed("su runuser script", program)) {
    const Options options(arguments, "-c --command");
    const Subshell subshell(*this);
    const Arg* const script = options.value("-c --command");
    if (script != nullptr) run_text(*script, context);
    if (script == nullptr) run(std::vector<Arg>{{"sh"}}, context);
  } else {
    return false;
  }
  return true;
}

void Walker::shell(std::size_t step, Args argv, const Context& context) {
  std::vector<Arg> arguments(argv.begin() + 1, argv.end());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::string& word = arguments[i].text;
    if (!is_option(word) && !word.starts_with('+')) break;
    word[0] = '-';
    if (word.size() > 1 && word[1] != '-' && (word.back() == 'o' || word.back() == 'O')) ++i;
  }
  const Options options(arguments, "-o -O --rcfile --init-file", in_front);
  if (options.has("-n --version --help")) return;
  std::optional<Subshell> subshell;
  if (!listed("source .", argv[0].text)) subshell.emplace(*this);
  const Args operands = options.operands;
  Context inside = context;
  if (subshell) {
    inside.dialect = Dialect::posix;
    start_shell();
  }
  if (options.has("-c")) {
    const Args parameters = after(operands, 2);
    place_.parameters = std::make_shared<std::vector<Arg>>(parameters.begin(), parameters.end());
    place_.shifted = 0;
    reading_.steps[step].transparent = true;
    if (operands.size() > 1) assign("0", operands[1]);
    if (!operands.empty()) run_text(operands[0], inside);
  } else if (!operands.empty() && !options.has("-s") && !listed("- /dev/stdin", operands[0].text)) {
    if (operands[0].source == "<(...)") {
      if (!operands[0].sets_up) cannot_read("a shell runs what another command prints");
    } else if (!Arg{std::string(base_name(operands[0].text))}.computed()) {
      if (!subshell) add_paths(step, operands.first(1), {.use = Use::loads});
      inside.implied = true;
      run(operands, inside);
    }
  } else if (context.input != nullptr && context.input->text) {
    reading_.steps[step].transparent = true;
    inside.input = nullptr;
    run_text({*context.input->text}, inside);
  } else if (context.input != nullptr && context.input->piped && !context.input->sets_up) {
    cannot_read("a shell runs what another command prints");
  }
}

void Walker::windows_shell(std::size_t step, Args argv, Context context) {
  const Subshell subshell(*this);
  context.dialect = Dialect::powershell;
  for (std::size_t i = 1; i < argv.size(); ++i) {
    const std::string option = text::ascii_lower(argv[i].text);
    const auto abbreviates = [&](std::string_view name) {
      return option.size() > 1 && name.starts_with(option);
    };
    if (abbreviates("-command") || listed("/c /k //c", option)) {
      reading_.steps[step].transparent = true;
      Arg script = joined(after(argv, i + 1));
      if (script.text == "-" && context.input != nullptr) script = {context.input->known_text()};
      return run_text(script, context);
    }
    if (abbreviates("-encodedcommand") || option == "-ec") {
      return cannot_read("PowerShell runs text that is encoded");
    }
    if (option.ends_with(".ps1")) {
      context.implied = true;
      return start(after(argv, i), context);
    }
  }
}

void Walker::xargs(Args arguments, Context context) {
  const Options options(arguments,
                        "-I -i? -l? -e? -n -P -L -d -E -s -a -J --max-args --max-procs "
                        "--delimiter --arg-file --max-chars",
                        in_front);
  if (options.operands.empty()) return;
  const std::vector<Arg> items = items_of(options.has("-a --arg-file") ? nullptr : context.input);
  context.input = nullptr;
  context.in_string = false;
  context.repeats = true;
  if (const Arg* const mark = options.value("-I -i -J --replace")) {
    for (const Arg& item : items) {
      run(fill_in(options.operands, mark->text.empty() ? "{}" : mark->text, {&item, 1}), context);
      if (work_left_ == 0) break;
    }
    return;
  }
  std::vector<Arg> command = options.operands;
  command.insert(command.end(), items.begin(), items.end());
  run(command, context);
}

}  // namespace babelci::shell
