#include "front/hooks/doctor.hpp"

#include <set>

#include "core/base/time.hpp"
#include "core/os/file.hpp"
#include "core/os/own_program.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/installation.hpp"
#include "front/hooks/session.hpp"
#include "guard/store/call_guard.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/author/brief.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/prompt_rules.hpp"

namespace babelci::hooks {
namespace {

using Level = Diagnosis::Level;
using Diagnoses = std::vector<Diagnosis>;

std::string install_any() {
  const std::vector<std::string_view> names = host_names();
  return text::format("Run `babelci hook install HOST`, for one of {}.", text::join(names, ", "));
}

Diagnosis problem(std::string_view subject, const Error& error) {
  return {Level::problem, std::string(subject), describe(error), text::printable(error.hint)};
}

Diagnosis check_wiring(const os::Project& project, const Host& host, const Wired& found) {
  if (found.damage) return problem(host.name, *found.damage);
  const std::string reinstall = text::format("Run `babelci hook install {}`.", host.name);
  if (found.programs.empty()) return problem(host.name, {"the hooks are not installed", reinstall});
  if (!found.faulty_events.empty()) {
    return problem(host.name, {"missing, doubled or narrowed by a matcher: " +
                                   text::join(found.faulty_events, ", "),
                               reinstall});
  }
  if (const std::string place = host.switched_off != nullptr ? host.switched_off(project) : "";
      !place.empty())
    return problem(host.name, {"hooks are switched off by " + place, "Remove that setting."});
  return {
      Level::ok, std::string(host.name),
      text::format("{} in {}", text::count(host.subscriptions.size(), "hook"), host.wiring.file)};
}

void check_host(const os::Project& project, const Host& host, const Wired& found, Diagnoses& all) {
  const std::string name(host.name);
  all.push_back(check_wiring(project, host, found));
  if (all.back().level != Level::ok) return;
  const auto note_file = [&](std::string_view file, std::string_view state) {
    all.push_back({Level::note, name, text::format("{} is {}", file, state),
                   text::format("Run `babelci hook install {}`.", name)});
  };
  if (found.is_outdated) note_file(host.wiring.file, "not this release's");
  const OwnFile skill = skill_state(project, host);
  if (skill == OwnFile::absent) note_file(host.skill_file, "missing");
  if (skill == OwnFile::outdated) note_file(host.skill_file, "not this release's");
  if (const std::optional<std::int64_t> heard = last_heard(project, host)) {
    all.push_back({Level::ok, name, "last heard from at " + iso_time(*heard)});
  } else {
    all.push_back(
        {Level::note, name, "no session has called the hooks yet", std::string(host.trust_step)});
  }
}

bool is_python_script(const std::string& path) {
  constexpr std::size_t largest_launcher = 4096;
  const Result<std::string> script = os::read_file(path, largest_launcher);
  return script && script->starts_with("#!") && script->find("\nimport sys\n") != std::string::npos;
}

/// The settings come with the repository, so the program that they name is found and never run.
Diagnosis check_program(const std::string& program, bool finds_spare) {
  const std::string shown = text::printable(program);
  if (program.find_first_of("$~\"'") != std::string::npos)
    return {Level::note, "program", shown + " was not looked for: the host's shell expands it"};
  if (const std::optional<std::string> found = os::find_program(program)) {
    if (!is_python_script(*found)) return {Level::ok, "program", shown + " is found"};
    return {Level::problem, "program",
            text::printable(*found) + " is the earlier Python babelci, which has no hooks",
            "Uninstall it, or put this program before it on PATH."};
  }
  if (program == "babelci" && finds_spare && os::find_program(os::spare_path().value_or("/"))) {
    if (!os::needs_spare())
      return {Level::ok, "program", text::format("{} is found", os::spare_program)};
    return {Level::note, "program", text::format("{} is not this release", os::spare_program),
            "Run `babelci setup`."};
  }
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
    return {Level::note, "guard", "there is no rulebook, so no tool call is checked",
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
  return {Level::ok, "guard", "the rulebook is authorized"};
}

void check_prompt_rules(const os::Project& project, Diagnoses& all) {
  const auto missing = app::missing_prompt_rules(project);
  if (!missing) return all.push_back(problem("waiting", missing.error()));
  for (const author::PromptRule& rule : *missing) {
    const bool waits = rule.id.empty();
    all.push_back({waits ? Level::problem : Level::note, waits ? "waiting" : "rule",
                   text::format("[{}] {}", name_of(rule.binding), text::printable(rule.text)),
                   waits
                       ? "The next prompt records it, once the handoff can be edited."
                       : "It applies, and the handoff here lacks it. `babelci restore` adds it."});
  }
}

}  // namespace

std::vector<Diagnosis> diagnose(const os::Project& project, const Host* only) {
  Diagnoses all;
  std::set<std::string> programs;
  bool finds_spare = true;
  for (const Host* const host : hosts()) {
    const Wired found = wired(project, *host);
    if (only != nullptr ? host != only : !found.is_mentioned) continue;
    check_host(project, *host, found, all);
    programs.insert(found.programs.begin(), found.programs.end());
    finds_spare = finds_spare && !found.is_outdated;
  }
  if (all.empty())
    all.push_back({Level::problem, "hosts", "no hooks are installed", install_any()});
  programs.erase("");
  for (const std::string& program : programs) all.push_back(check_program(program, finds_spare));
  all.push_back(check_handoff(project));
  all.push_back(check_guard(project));
  check_prompt_rules(project, all);
  return all;
}

HooksOverview hooks_overview(const os::Project& project) {
  json::Array installed;
  std::vector<std::string> titles;
  bool has_fault = false;
  for (const Host* const host : hosts()) {
    const Wired found = wired(project, *host);
    if (!found.is_mentioned) continue;
    const bool is_sound = check_wiring(project, *host, found).level == Level::ok;
    titles.push_back(text::format("{}{}", host->title, is_sound ? "" : " (not in working order)"));
    installed.emplace_back(json::Object{{"host", host->name}, {"working", is_sound}});
    has_fault = has_fault || !is_sound;
  }
  std::vector<std::string> lines{
      titles.empty() ? text::format("No hooks are installed. {}", install_any())
                     : text::format("Hooks are installed for {}.{}", text::join(titles, ", "),
                                    has_fault ? " Run `babelci hook doctor`." : "")};
  return {std::move(lines), std::move(installed)};
}

}  // namespace babelci::hooks
