// `babelci audit` is here because it takes two products: the guard decides the past calls.

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/rulings.hpp"
#include "guard/store/project_guard.hpp"
#include "transcript/commands/commands.hpp"

namespace babelci::app {
namespace {

Result<std::optional<ProjectGuard>> guard_for_audit(const Arguments& arguments) {
  if (arguments.has("--intent"))
    return std::optional(TRY(ProjectGuard::trying(arguments["--intent"])));
  const std::string folder = TRY(os::current_folder());
  for (const os::Project& project : os::projects_around(folder)) {
    std::optional<ProjectGuard> found = TRY(ProjectGuard::find(project, folder));
    if (found) return found;
  }
  return std::optional<ProjectGuard>();
}

Result<Exit> run_audit(const Arguments& arguments, os::Console& console) {
  const Result<std::optional<ProjectGuard>> project = guard_for_audit(arguments);
  if (!project && arguments.has("--intent")) return project.error();
  if (!project) {
    Error error = project.error();
    error.message += ", so past calls are not checked against the rulebook";
    console.error(error);
  }
  if (!project || !*project) return audit_sessions(arguments, console, {});
  const guard::Contract& contract = (*project)->contract();
  const shell::Surroundings surroundings = (*project)->surroundings();
  const bool is_only_for_its_own = arguments.has("--all") && !arguments.has("--intent");
  return audit_sessions(arguments, console,
                        [&](const transcript::PastCall& call) -> std::optional<transcript::Ruling> {
                          if (is_only_for_its_own && !surroundings.in_project(call.session_folder))
                            return std::nullopt;
                          return ruling_on(call, contract, surroundings);
                        });
}

}  // namespace

constinit const Command audit_command{
    "audit",
    "Find what past sessions lost, made up or got wrong about the tests",
    "Reads the transcripts that Claude Code, Codex, Gemini CLI, Copilot CLI and OpenCode keep, or "
    "a JSON list of messages. It needs no set-up, and changes nothing.\n"
    "Exit 0 means that something was audited, 3 that there are findings under --strict, and 2 that "
    "nothing could be read.",
    audit_parameters,
    "babelci audit\n"
    "babelci audit --all --verbose\n"
    "babelci audit messages.json --summary summary.txt --strict",
    run_audit};

}  // namespace babelci::app
