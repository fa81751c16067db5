#include "app/handoff/policy.hpp"
#include "app/history/commands.hpp"
#include "app/history/versions.hpp"
#include "app/output.hpp"
#include "base/text.hpp"
#include "report/history.hpp"

namespace babelci::app {
namespace {

/// A damaged expectation in an old commit sanctions nothing.
bool names_task(Versions& versions, const std::string& commit, const std::string& task) {
  const Result<std::optional<Source>> source = versions.file_at(commit, expectation_file);
  if (!source || !*source) return false;
  const Result<Expectation> expectation = (*source)->parse_as(read_expectation);
  return expectation && expectation->task_id == task;
}

Result<Exit> run_log(const Arguments& arguments, io::Console& console) {
  const io::Project project = TRY(io::require_project());
  Versions versions = TRY(Versions::open(project));
  Policy policy;
  std::optional<Source> owners = TRY(load_if_present(project, expectation_file));
  if (owners) TRY(policy.set_expectation(std::move(*owners)));

  history::Repository repository = TRY(versions.repository(std::nullopt));
  repository.sanction_for = [&](const history::Commit& commit, const Handoff& before,
                                const Handoff& after) {
    const std::string& task = after.task.task_id;
    return history::Sanction{policy.expectation(),
                             before.task.task_id != task && names_task(versions, commit.id, task)};
  };
  const history::Log log = TRY(history::make_log(repository, arguments.value("ID")));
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
