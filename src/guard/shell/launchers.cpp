// Programs that have a job of their own, and start another for it.

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/shell/packages.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

/// A tool that starts a program in an environment that it prepares.
struct Launcher {
  std::string_view programs;
  std::string_view verbs{};  ///< Separated by commas. Empty when it needs none.
  std::string_view valued{};
  std::string_view script{};     ///< Options whose value is shell text.
  std::size_t own_operands = 0;  ///< Such as a profile. With `all`, only `after` ends them.
  std::string_view after{};      ///< Words that the command follows, if one of them is there.
};

constexpr std::size_t all = std::string_view::npos;
constexpr std::string_view folder_options = "-C --directory --dir --cwd --cd --prefix";
constexpr std::string_view npx_valued = "-p -w --package --workspace --cache --registry";
constexpr std::string_view python_valued =
    "-p -n -e -w --with --with-requirements --from --python --name --project --package --extra "
    "--group --env-file --index --environment --manifest-path --spec";

constexpr Launcher launchers[] = {
    {"npx bunx pnpx", "", npx_valued, "-c --call"},
    {"npm", "exec,x", npx_valued, "-c --call"},
    {"pnpm yarn bun", "exec,dlx,x,run", "-p -F --package --filter"},
    {"uvx", "", python_valued},
    {"uv", "run,tool run", python_valued},
    {"poetry pipenv pipx pdm hatch rye conda mamba micromamba pixi", "run", python_valued},
    {"bundle composer pyenv rbenv nodenv asdf cabal stack opam", "exec"},
    {"go", "tool"},
    {"dotnet", "tool run"},
    {"volta devbox", "run", "--node --npm --yarn"},
    {"fnm", "exec", "--using"},
    {"rustup", "run", "", "", 1},
    {"mise rtx", "exec,x", "", "-c --command", all, "--"},
    {"direnv", "exec", "", "", 1},
    {"aws-vault", "exec", "-d -t --duration --region", "", 1, "--"},
    {"op doppler infisical dotenvx", "run", "-p -c -f --env --env-file", "--command", 0, "--"},
    {"dotenv", "run", "-e -f -v"},
    {"dotenv env-cmd", "", "-e -f -v", "", 0, "--"},
    {"nix", "develop,shell", "", "", all, "-c --command"},
    {"nix-shell", "", "", "--run --command", all},
    {"nodemon", "", "-e -w -i --ext --watch --ignore", "-x --exec", all},
    {"watchexec", "", "-e -w -i -f --exts --watch --ignore --filter", "", 0, "--"},
    {"entr"},
    {"rtk", "proxy"},
    {"corepack xcrun rtk", "", "--sdk"}};

/// A tool whose every operand is a line of shell.
struct LineRunner {
  std::string_view programs;
  std::string_view valued;
};

constexpr LineRunner line_runners[] = {
    {"concurrently conc",
     "-c -l -m -n -p -s -t --default-input-target --hide --kill-signal --max-processes "
     "--name-separator --names --prefix --prefix-colors --prefix-length --restart-after "
     "--restart-tries --success --timestamp-format"},
    {"hyperfine",
     "-m -M -n -r -S -u -w --command-name --export-csv --export-json --export-markdown --input "
     "--max-runs --min-runs --output --runs --shell --style --time-unit --warmup"}};

/// What follows the first of the verbs that the operands start with.
std::optional<Args> after_verb(std::string_view verbs, Args operands) {
  if (verbs.empty()) return operands;
  for (const std::string_view verb : text::split(verbs, ',')) {
    const std::size_t count = verb.find(' ') == std::string_view::npos ? 1 : 2;
    if (operands.size() >= count && joined(operands.first(count)).text == verb) {
      return after(operands, count);
    }
  }
  return std::nullopt;
}

/// `prisma` for `prisma@6` and `@scope/prisma@latest`, and `ruff` for `ruff==0.5`.
std::vector<Arg> without_version(Args command) {
  std::vector<Arg> words(command.begin(), command.end());
  if (!words.empty()) {
    std::string& name = words[0].text;
    name.resize(std::min({name.find('@', 1), name.find("=="), name.size()}));
  }
  return words;
}

/// The script or the module that Python runs, with its arguments.
std::vector<Arg> run_by_python(Args arguments) {
  const Options options(arguments, "-W -X -m?", in_front);
  const Arg* const module = options.value("-m");
  std::vector<Arg> command = options.operands;
  if (module != nullptr && !module->text.empty()) command.insert(command.begin(), *module);
  if (module == nullptr && options.has("-c")) command.clear();
  return command;
}

}  // namespace

void Walker::start(Args command, const Context& context) {
  if (!command.empty() && !command[0].computed()) run(command, context);
}

bool Walker::declared_wrapper(std::size_t step, Args argv, Context context) {
  const auto known = std::find_if(wrappers_.begin(), wrappers_.end(), [&](const auto& words) {
    return words.size() < argv.size() && program_name(words[0]) == program_name(argv[0].text) &&
           std::equal(words.begin() + 1, words.end(), argv.begin() + 1,
                      [](const std::string& word, const Arg& arg) {
                        return glob::matches(word, arg.text);
                      });
  });
  if (known == wrappers_.end()) return false;
  const Args rest = after(argv, known->size());
  const Options options(rest, "", in_front);
  if (options.operands.empty()) return true;
  reading_.steps[step].transparent = true;
  const Subshell subshell(*this);
  context.in_string = false;
  if (options.operands.size() == 1 && options.operands[0].text.find(' ') != std::string::npos) {
    run_text(options.operands[0], context);
    return true;
  }
  run(options.operands, context);
  // Nothing is known of its options, so the first operand may be the value of one.
  if (!options.given.empty() && rest[rest.size() - options.operands.size() - 1].text != "--") {
    context.implied = true;
    start(Options(after(options.operands, 1), "", in_front).operands, context);
  }
  return true;
}

void Walker::launcher(Args argv, Context context) {
  const std::string_view program = program_name(argv[0].text);
  const Args arguments = after(argv, 1);
  context.implied = true;
  context.in_string = false;
  const auto is_own = [&](std::string_view family, std::string_view verb) {
    return program == "babelci" && argv.size() > 3 && argv[1].text == family &&
           argv[2].text == verb;
  };
  if (argv[0].text == std::string(1, hole)) {
    // `$SUDO` may be a wrapper, or nothing at all.
    context.derived = true;
    if (!arguments.empty() && !is_option(arguments[0].text)) start(arguments, context);
  } else if (is_own("guard", "run")) {
    context.guarded = true;
    start(Options(after(argv, 3), "--key", in_front).operands, context);
  } else if (is_own("box", "exec")) {
    start(after_dashes(argv).value_or(Args()), context);
  } else if (program.starts_with("python") || program == "py") {
    start(run_by_python(arguments), context);
  } else if (listed("node ruby perl php", program)) {
    const Options options(arguments, "-W -X -r -I --require --import", in_front);
    if (!options.has("-c -e -E -p -l --eval --check")) start(options.operands, context);
  } else if (program == "git") {
    git_launcher(arguments, context);
  } else if (const LineRunner* const runner = row_for(line_runners, program)) {
    start_lines(Options(arguments, runner->valued).operands, context.aside());
  } else {
    listed_launcher(argv, context);
  }
}

void Walker::start_lines(std::vector<Arg> lines, const Context& context) {
  for (Arg& line : lines) {
    if (line.text.starts_with(hole)) continue;
    // concurrently's `npm:build` is short for `npm run build`.
    const std::size_t colon = line.text.find(':');
    if (colon != std::string::npos && listed("npm pnpm yarn bun", line.text.substr(0, colon)))
      line.text.replace(colon, 1, " run ");
    const Subshell subshell(*this);
    run_text(line, context);
  }
}

void Walker::git_launcher(Args arguments, Context context) {
  const GitCall call(arguments);
  if (call.rest.empty() || !listed("rebase bisect submodule", call.verb)) return;
  const Subshell subshell(*this);
  context.decides_exit = false;
  context.repeats = true;
  const Options options(call.rest, "-x --exec");
  if (const Arg* const script = options.value("-x --exec")) run_text(*script, context);
  if (call.rest[0].text == "run") start(after(call.rest, 1), context);
  if (call.rest[0].text != "foreach") return;
  place_.folders = {Folder()};
  run_text(joined(Options(after(call.rest, 1), "", in_front).operands), context);
}

void Walker::listed_launcher(Args argv, const Context& context) {
  const std::string_view program = program_name(argv[0].text);
  for (const Launcher& known : launchers) {
    if (!listed(known.programs, program)) continue;
    const std::string valued = text::format("{} {} {}", known.valued, known.script, folder_options);
    const Options before(known.verbs.empty() ? Args() : after(argv, 1), valued, in_front);
    const Args words = known.verbs.empty() ? after(argv, 1) : Args(before.operands);
    std::optional<Args> rest = after_verb(known.verbs, words);
    if (!rest && !words.empty() && runs_by_name(program, words[0].text)) rest = words;
    const Subshell subshell(*this);
    if (program == "yarn" && words.size() > 2 && words[0].text == "workspace") {
      std::vector<Arg> command{argv[0]};
      command.insert(command.end(), words.begin() + 2, words.end());
      place_.folders = {Folder()};
      return start(command, context);
    }
    if (!rest) continue;

    const auto mark = std::find_if(rest->begin(), rest->end(),
                                   [&](const Arg& arg) { return listed(known.after, arg.text); });
    const bool is_marked = mark != rest->end();
    const Options own(Args(rest->begin(), mark), valued,
                      is_marked || known.own_operands == all ? Options::Order::anywhere : in_front);
    for (const Options* const options : {&before, &own}) {
      for (const Arg& folder : options->values(folder_options)) change_folder("cd", {&folder, 1});
    }
    if (const Arg* const script = own.value(known.script)) return run_text(*script, context);
    if (program == "pnpm" && own.has("-c --shell-mode")) {
      return run_text(joined(own.operands), context);
    }
    const Args command =
        is_marked ? Args(mark + 1, rest->end()) : after(own.operands, known.own_operands);
    return start(without_version(command), context);
  }
}

}  // namespace babelci::shell
