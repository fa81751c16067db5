#include "core/text/text.hpp"
#include "guard/store/linking.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::app {
namespace {

author::Edit add(author::Draft& draft, const Arguments& arguments, Binding binding) {
  return add_constraint(draft, {arguments["TEXT"], arguments.value("--id")}, binding);
}

Result<Exit> add_should(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id"}));
  return run_edit(arguments, console, [&](author::Draft& draft) {
    return author::Edits{add(draft, arguments, Binding::should)};
  });
}

guard::Prohibition prohibition_in(const Arguments& arguments) {
  return {.commands = arguments.values("--block-command"),
          .any_arg = arguments.values("--any-arg"),
          .env = arguments.values("--env"),
          .folder = arguments.values("--folder"),
          .writes = arguments.values("--block-writes"),
          .adds = arguments.values("--block-adds"),
          .drops = arguments.values("--block-drops"),
          .removes = arguments.values("--block-removes"),
          .reads = arguments.values("--block-reads"),
          .tools = arguments.values("--block-tool"),
          .where = arguments.values("--where"),
          .branch = arguments.values("--branch"),
          .existing = arguments.has("--existing"),
          .recursive = arguments.has("--recursive"),
          .outside = arguments.has("--outside"),
          .except = arguments.values("--except"),
          .except_paths = arguments.values("--except-path"),
          .except_lines = arguments.values("--except-line"),
          .except_branches = arguments.values("--except-branch"),
          .warns = arguments.has("--warn"),
          .needs_approval = arguments.has("--needs-approval"),
          .needs_evidence = arguments.values("--needs-evidence"),
          .reason = arguments.value("--reason").value_or(""),
          .wrappers = arguments.values("--wrapper"),
          .packs = arguments.values("--pack")};
}

Result<Exit> add_must(const Arguments& arguments, os::Console& console) {
  for (const Parameter& parameter : add_must_command.parameters) {
    if (!parameter.is_flag()) TRY(check_texts(arguments, {parameter.key()}));
  }
  const guard::Prohibition prohibition = prohibition_in(arguments);
  const os::Project project = TRY(os::require_project());
  const auto editor = [&](author::Draft& draft) {
    return author::Edits{add(draft, arguments, Binding::must)};
  };
  const auto enforce = [&](const author::Edits& edits) {
    return prohibition.empty() ? ContractEdit()
                               : add_rules_for(project, edits.at(0).id, prohibition);
  };
  return report_edits(TRY(edit_project(project, editor, enforce)), arguments, console);
}

constexpr Parameter text_operand{
    "TEXT", "The constraint, which is kept word for word", {}, Parameter::Count::required};

constexpr Parameter should_parameters[] = {text_operand, id_option, json_flag};

constexpr auto many = Parameter::Count::any;

constexpr Parameter must_parameters[] = {
    text_operand,
    id_option,
    {"--block-command", "Block this program and its first operands", "WORDS", many},
    {"--any-arg", "Only when an argument matches one of these", "GLOB", many},
    {"--env", "Only when the line exports a NAME=value that matches", "GLOB", many},
    {"--folder", "Only when it runs in one of these folders", "GLOB", many},
    {"--block-writes", "Block writes to these paths, named from the root", "GLOB", many},
    {"--block-reads", "Block reading or copying these paths", "GLOB", many},
    {"--block-removes", "Block removing these paths", "GLOB", many},
    {"--block-adds", "Block new lines that match; --block-writes then says where", "REGEX", many},
    {"--block-drops", "Block leaving fewer lines that match", "REGEX", many},
    {"--existing", "Only files that HEAD has"},
    {"--recursive", "Only whole folders"},
    {"--outside", "Only beyond the project and the temporary folders"},
    {"--block-tool", "Block this tool", "GLOB", many},
    {"--where", "Only when its input matches", "POINTER=GLOB", many},
    {"--branch", "Only on these branches", "GLOB", many},
    {"--except", "Spare this command, or any command with this option", "WORDS", many},
    {"--except-path", "Spare these paths", "GLOB", many},
    {"--except-line", "Spare new lines that match", "REGEX", many},
    {"--except-branch", "Spare these branches", "GLOB", many},
    {"--warn", "Let the call through, with a warning"},
    {"--needs-approval", "Let it through once the owner approves"},
    {"--needs-evidence", "Let it through while this evidence is fresh", "ID", many},
    {"--reason", "What the agent is told", "TEXT"},
    {"--wrapper", "Declare words after which a command follows", "WORDS", many},
    {"--pack", "Switch on a built-in set of rules", "NAME", many},
    json_flag,
};

}  // namespace

constinit const Command add_must_command{
    "add must",
    "Record a constraint that binds every later agent",
    "Only the owner can end a MUST, with `babelci retire`. Adding the same words again changes "
    "nothing, and adding those of a SHOULD makes it a MUST.\n"
    "The options that write rules into the guard's rulebook are for the owner.",
    must_parameters,
    "babelci add must 'Never push to main.'\n"
    "babelci add must 'Never force-push.' --block-command 'git push' --any-arg='--force*' "
    "--any-arg=-f\n"
    "babelci add must 'No debug output.' --block-adds 'console\\.log' --block-writes 'src/**' "
    "--warn",
    add_must};

constinit const Command add_should_command{"add should",
                                           "Record a preference",
                                           "",
                                           should_parameters,
                                           "babelci add should 'Keep functions short.'",
                                           add_should};

}  // namespace babelci::app
