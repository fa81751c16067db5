#include "front/cli/commands.hpp"

#include "front/cli/completion.hpp"
#include "front/cli/manual.hpp"
#include "front/cli/markdown.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_completion(const Arguments& arguments, os::Console& console) {
  const std::string& shell = arguments["SHELL"];
  const auto script = shell == "bash"  ? cli::bash_completion
                      : shell == "zsh" ? cli::zsh_completion
                                       : cli::fish_completion;
  console.out(script(cli::entries(cli::groups())));
  return Exit::pass;
}

Result<Exit> run_manual(const Arguments& arguments, os::Console& console) {
  console.out(arguments.has("--markdown") ? cli::markdown_reference(cli::groups())
                                          : cli::man_page(cli::groups()));
  return Exit::pass;
}

constexpr Parameter completion_parameters[] = {
    {"SHELL", "The shell", {}, Parameter::Count::required, "bash|zsh|fish"}};
constexpr Parameter manual_parameters[] = {
    {"--markdown", "Print the reference as Markdown, with the findings, rules and file formats"}};

}  // namespace

constinit const Command completion_command{
    "completion",
    "Print a shell's tab completion script",
    "The packages install these scripts. Otherwise, load one from your shell's start-up file.",
    completion_parameters,
    "source <(babelci completion bash)\n"
    "source <(babelci completion zsh)\n"
    "babelci completion fish | source",
    run_completion};

constinit const Command manual_command{"manual",          "Print the man page",        "",
                                       manual_parameters, "babelci manual | man -l -", run_manual};

}  // namespace babelci::app
