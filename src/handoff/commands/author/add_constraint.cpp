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

Status enforce(const os::Project& project, const guard::Prohibition& prohibition, Edited& edited) {
  const std::string constraint = edited.edits.at(0).id;
  const std::vector<std::string> ids = TRY(link_rules(project, constraint, prohibition));
  if (ids.empty()) return {};
  edited.changed = true;
  edited.notes.push_back(text::format("Added {} {} to {}.", ids.size() == 1 ? "rule" : "rules",
                                      text::join(ids, ", "), project.file("intent.json")));
  edited.notes.emplace_back(
      "The guard blocks everything until the owner runs `babelci guard authorize`.");
  return {};
}

Result<Exit> add_must(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id", "--block-command", "--any-arg", "--block-writes"}));
  const guard::Prohibition prohibition{arguments.values("--block-command"),
                                       arguments.values("--any-arg"),
                                       arguments.values("--block-writes")};
  const os::Project project = TRY(os::require_project());
  Edited edited = TRY(edit_project(project, [&](author::Draft& draft) -> Result<author::Edits> {
    const author::Edit edit = add(draft, arguments, Binding::must);
    // A faulty rule or contract must stop the constraint too.
    if (!prohibition.empty() && !edit.refusal) TRY(check_rules(project, edit.id, prohibition));
    return author::Edits{edit};
  }));
  if (!prohibition.empty() && !edited.refusal) TRY(enforce(project, prohibition, edited));
  return report_edits(edited, arguments, console);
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
