#include "front/hooks/doctor.hpp"

#include <set>

#include "core/base/time.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/text/text.hpp"
#include "front/hooks/installation.hpp"
#include "front/hooks/recording.hpp"
#include "front/hooks/session.hpp"
#include "front/hooks/settings.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/author/brief.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

using Level = Diagnosis::Level;
using Diagnoses = std::vector<Diagnosis>;

std::string install_any() {
  const std::vector<std::string_view> names = host_names();
  return text::format("Run `babelci hook install {}`, or {}.", names.front(),
                      text::join(std::span(names).subspan(1), ", or "));
}

Diagnosis problem(std::string_view subject, const Error& error) {
  return {Level::problem, std::string(subject), describe(error), text::printable(error.hint)};
}

/// Also true of a file that names our command but cannot be parsed.
bool is_installed(const os::Project& project, const Host& host) {
  const Result<app::Source> source = load_settings(project, host);
  return source && source->text.find(text::format(" hook run {}", host.name)) != std::string::npos;
}

Diagnosis check_wiring(const os::Project& project, const Host& host) {
  const Result<app::Source> source = load_settings(project, host);
  const Result<json::Value> settings = source ? source->parse() : source.error();
  if (!settings) return problem(host.name, settings.error());
  const std::string reinstall = text::format("Run `babelci hook install {}`.", host.name);
  if (hook_commands(host, *settings).empty())
    return problem(host.name, {"the hooks are not installed", reinstall});
  if (const auto faulty = faulty_events(host, *settings); !faulty.empty()) {
    return problem(
        host.name,
        {"missing, doubled or narrowed by a matcher: " + text::join(faulty, ", "), reinstall});
  }
  if (const std::string place = host.switched_off(project); !place.empty())
    return problem(host.name, {"hooks are switched off by " + place, "Remove that setting."});
  return {
      Level::ok, std::string(host.name),
      text::format("{} in {}", text::count(host.subscriptions.size(), "hook"), host.settings_file)};
}

void check_host(const os::Project& project, const Host& host, Diagnoses& all) {
  const std::string name(host.name);
  all.push_back(check_wiring(project, host));
  if (all.back().level != Level::ok) return;
  if (const Skill skill = skill_state(project, host);
      skill == Skill::absent || skill == Skill::outdated) {
    all.push_back({Level::note, name,
                   text::format("{} is {}", host.skill_file,
                                skill == Skill::absent ? "missing" : "not this release's"),
                   text::format("Run `babelci hook install {}`.", name)});
  }
  if (const std::optional<std::int64_t> heard = last_heard(project, host)) {
    all.push_back({Level::ok, name, "last heard from at " + iso_time(*heard)});
  } else {
    all.push_back(
        {Level::note, name, "no session has called the hooks yet", std::string(host.trust_step)});
  }
}

/// The settings come with the repository, so the program that they name is found and never run.
Diagnosis check_program(const std::string& program) {
  const std::string shown = text::printable(program);
  if (program.find_first_of("$~\"'") != std::string::npos)
    return {Level::note, "program", shown + " was not looked for: the host's shell expands it"};
  const Result<os::Finished> found =
      os::run({{"/bin/sh", "-c", "command -v \"$1\"", "sh", program}});
  if (found && found->ending.succeeded()) return {Level::ok, "program", shown + " is found"};
  return {Level::problem, "program", shown + " is not found, so the hooks cannot run",
          "Put it on the PATH that the host starts with."};
}

Diagnosis check_handoff(const os::Project& project) {
  if (!os::exists(project.file(app::handoff_file))) {
    return {app::has_contract(project) ? Level::note : Level::problem, "handoff",
            "there is none, so no brief is given and no constraint is recorded",
            "Run `babelci init`."};
  }
  if (app::brief_project(project, 1).exit == app::Exit::pass)
    return {Level::ok, "handoff", "it verifies"};
  return {Level::problem, "handoff", "it does not verify", "Run `babelci verify` to see why."};
}

Diagnosis check_guard(const os::Project& project) {
  if (!app::has_contract(project)) {
    return {Level::note, "guard", "there is no contract, so no tool call is checked",
            "Run `babelci guard init`."};
  }
  Result<app::CallGuard> guard =
      app::CallGuard::open({guard::shell_action("babelci brief"), project.root});
  const Result<guard::Decision> decision = guard ? guard->decide() : guard.error();
  if (!decision) return problem("guard", decision.error());
  for (const guard::Reason& reason : decision->reasons) {
    if (reason.cause == guard::Cause::unauthorized)
      return {Level::problem, "guard", reason.message, reason.next};
  }
  return {Level::ok, "guard", "the contract is authorized"};
}

void check_waiting(const os::Project& project, Diagnoses& all) {
  const Result<std::vector<Directive>> waiting = waiting_directives(project);
  if (!waiting) return all.push_back(problem("waiting", waiting.error()));
  for (const Directive& one : *waiting) {
    all.push_back({Level::problem, "waiting",
                   text::format("[{}] {}", name_of(one.binding), text::printable(one.text)),
                   "The next prompt records it, once the handoff can be edited."});
  }
}

}  // namespace

std::vector<Diagnosis> diagnose(const os::Project& project, const Host* only) {
  Diagnoses all;
  std::set<std::string> programs;
  for (const Host* const host : hosts()) {
    if (only != nullptr ? host != only : !is_installed(project, *host)) continue;
    check_host(project, *host, all);
    for (const std::string& command :
         hook_commands(*host, settings_or_null(project, host->settings_file)))
      programs.emplace(program_of(*host, command));
  }
  if (all.empty())
    all.push_back({Level::problem, "hosts", "no hooks are installed", install_any()});
  programs.erase("");
  for (const std::string& program : programs) all.push_back(check_program(program));
  all.push_back(check_handoff(project));
  all.push_back(check_guard(project));
  check_waiting(project, all);
  return all;
}

HooksOverview hooks_overview(const os::Project& project) {
  json::Array installed;
  std::vector<std::string> titles;
  bool has_fault = false;
  for (const Host* const host : hosts()) {
    if (!is_installed(project, *host)) continue;
    const bool is_sound = check_wiring(project, *host).level == Level::ok;
    titles.push_back(text::format("{}{}", host->title, is_sound ? "" : " (not in working order)"));
    installed.emplace_back(json::Object{{"host", host->name}, {"working", is_sound}});
    has_fault = has_fault || !is_sound;
  }
  std::vector<std::string> lines{
      titles.empty() ? text::format("No hooks are installed. {}", install_any())
                     : text::format("Hooks are installed for {}.{}", text::join(titles, ", "),
                                    has_fault ? " Run `babelci hook doctor`." : "")};
  if (const auto waiting = waiting_directives(project); !waiting || !waiting->empty())
    lines.emplace_back(
        "Constraints from a prompt are not yet recorded. Run `babelci hook doctor`.");
  return {std::move(lines), std::move(installed)};
}

}  // namespace babelci::hooks
