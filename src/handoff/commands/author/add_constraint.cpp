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

Result<Exit> add_must(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id", "--block-command", "--any-arg", "--block-writes"}));
  const guard::Prohibition prohibition{arguments.values("--block-command"),
                                       arguments.values("--any-arg"),
                                       arguments.values("--block-writes")};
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
    "TEXT", "The rule, which is kept word for word", {}, Parameter::Count::required};

constexpr Parameter should_parameters[] = {text_operand, id_option, json_flag};

constexpr Parameter must_parameters[] = {
    text_operand,
    id_option,
    {"--block-command", "For the owner: have the guard block this program and its first operands",
     "WORDS", Parameter::Count::any},
    {"--any-arg", "Block that command only when an argument matches one of these", "GLOB",
     Parameter::Count::any},
    {"--block-writes",
     "For the owner: have the guard block writes to these paths, named from the root", "GLOB",
     Parameter::Count::any},
    json_flag,
};

}  // namespace

constinit const Command add_must_command{
    "add must",
    "Record a rule that binds every later agent",
    "Only the owner can end a MUST, with `babelci retire`. Adding the same words again changes "
    "nothing, and adding those of a SHOULD makes it a MUST.",
    must_parameters,
    "babelci add must 'Never push to main.'\n"
    "babelci add must 'Never force-push.' --block-command 'git push' --any-arg='--force*' "
    "--any-arg=-f",
    add_must};

constinit const Command add_should_command{"add should",
                                           "Record a preference",
                                           "",
                                           should_parameters,
                                           "babelci add should 'Keep functions short.'",
                                           add_should};

}  // namespace babelci::app
