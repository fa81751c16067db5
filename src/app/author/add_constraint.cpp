#include "app/author/commands.hpp"
#include "app/author/editing.hpp"

namespace babelci::app {
namespace {

template <Binding Strength>
Result<Exit> run(const Arguments& arguments, io::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id"}));
  return run_edit(arguments, console, [&](author::Draft& draft) {
    return author::Edits{
        add_constraint(draft, {arguments["TEXT"], arguments.value("--id")}, Strength)};
  });
}

constexpr Parameter parameters[] = {
    {"TEXT", "The rule, which is kept word for word", {}, Parameter::Count::required},
    id_option,
    json_flag,
};

}  // namespace

constinit const Command add_must_command{
    "add must",
    "Record a rule that binds every later agent",
    "Only the owner can end a MUST, with `babelci retire`. Adding the same words again changes "
    "nothing, and adding those of a SHOULD makes it a MUST.",
    parameters,
    "babelci add must 'Never push to main.'",
    run<Binding::must>};

constinit const Command add_should_command{"add should",
                                           "Record a preference",
                                           "",
                                           parameters,
                                           "babelci add should 'Keep functions short.'",
                                           run<Binding::should>};

}  // namespace babelci::app
