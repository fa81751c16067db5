#include "core/command/output.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/report/history.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_log(const Arguments& arguments, os::Console& console) {
  const os::Project project = TRY(os::project_or_here());
  Versions versions = TRY(Versions::open(project));
  const history::Log log =
      TRY(history::make_log(versions, history::working_tree, arguments.value("ID")));
  if (log.commits == 0) TRY(load_project_handoff(project));
  if (arguments.has("ID") && log.items.empty()) {
    return Error{text::format("no readable handoff in this history has an item '{}'",
                              text::excerpt(arguments["ID"])),
                 "`babelci log` lists every item."};
  }
  TRY(show({[&](const report::Style& style) { return report::log_text(log, style); },
            [&] { return report::log_json(log); }},
           arguments, console));
  return log.has_loss() ? Exit::fail : Exit::pass;
}

constexpr Parameter log_parameters[] = {{"ID", "One item; by default all"}, json_flag};

}  // namespace

constinit const Command log_command{
    "log",
    "Name the commit that added, changed or lost each item",
    "It walks the git history of the handoff, up to the working tree. Exit 1 means that something "
    "lost or weakened has not been restored; the first commit that broke it is blamed.",
    log_parameters,
    "babelci log\n"
    "babelci log C1",
    run_log};

}  // namespace babelci::app
