#include "front/cli/self.hpp"

#include "front/cli/completion.hpp"
#include "front/cli/manual.hpp"

namespace babelci::cli {
namespace {

Result<app::Exit> run_completion(const app::Arguments& arguments, os::Console& console) {
  const std::string& shell = arguments["SHELL"];
  const auto script = shell == "bash"  ? bash_completion
                      : shell == "zsh" ? zsh_completion
                                       : fish_completion;
  console.out(script(entries(groups())));
  return app::Exit::pass;
}

Result<app::Exit> run_manual(const app::Arguments& arguments, os::Console& console) {
  console.out(arguments.has("--markdown") ? markdown_reference(groups()) : man_page(groups()));
  return app::Exit::pass;
}

constexpr app::Parameter completion_parameters[] = {
    {"SHELL", "The shell", {}, app::Parameter::Count::required, "bash|zsh|fish"}};
constexpr app::Parameter manual_parameters[] = {
    {"--markdown", "Print a shorter reference, as Markdown"}};

constexpr app::Command completion_command{
    "completion",
    "Print a shell's tab completion script",
    "The packages install these scripts. Otherwise, load one from your shell's start-up file.",
    completion_parameters,
    "source <(babelci completion bash)\n"
    "source <(babelci completion zsh)\n"
    "babelci completion fish | source",
    run_completion};

constexpr app::Command manual_command{"manual",          "Print the man page",        "",
                                      manual_parameters, "babelci manual | man -l -", run_manual};

}  // namespace

app::Commands self_commands() {
  static constexpr const app::Command* all[] = {&completion_command, &manual_command};
  return all;
}

}  // namespace babelci::cli
