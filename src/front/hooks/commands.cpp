#include "front/hooks/commands.hpp"

#include <algorithm>
#include <array>

#include "core/command/output.hpp"
#include "core/os/own_program.hpp"
#include "core/text/text.hpp"
#include "front/hooks/doctor.hpp"
#include "front/hooks/installation.hpp"
#include "front/hooks/moments.hpp"

namespace babelci::hooks {
namespace {

using app::Arguments;
using app::Exit;
using app::Parameter;

std::string change_line(const FileChange& change) {
  const std::string file = text::printable(change.file);
  if (change.action == "written") return text::format("Wrote {}.\n", file);
  if (change.action == "removed") return text::format("Removed {}.\n", file);
  if (change.action == "kept") return text::format("Kept what you wrote yourself in {}.\n", file);
  return text::format("Nothing to change in {}.\n", file);
}

Result<Exit> show_changes(const Host& host, const std::vector<FileChange>& changes,
                          const std::vector<std::string>& next, const Arguments& arguments,
                          os::Console& console) {
  const auto text = [&](const report::Style& /*style*/) {
    std::string out;
    for (const FileChange& change : changes) out += change_line(change);
    for (const std::string& step : next) out += step + "\n";
    return out;
  };
  const auto json = [&] {
    json::Array files;
    for (const FileChange& change : changes)
      files.emplace_back(json::Object{{"file", change.file}, {"action", change.action}});
    return json::Object{
        {"schema", "babel-hook-files/0.1"}, {"host", host.name}, {"files", files}, {"next", next}};
  };
  TRY(app::show({text, json}, arguments, console));
  return Exit::pass;
}

Result<Exit> run_install(const Arguments& arguments, os::Console& console) {
  const Host& host = host_named(arguments["HOST"]);
  if (arguments.has("--print")) {
    console.out(TRY(fresh_wiring(host)));
    return Exit::pass;
  }
  const os::Project project = TRY(installation_site());
  const std::vector<FileChange> changes = TRY(install(project, host));
  std::vector<std::string> next;
  if (os::needs_spare()) next.push_back(keep_program());
  for (const Diagnosis& one : diagnose(project, &host)) {
    if (one.level == Diagnosis::Level::problem)
      next.push_back(
          text::format("Still to do ({}): {}\n  {}", one.subject, one.message, one.cure));
  }
  next.emplace_back(host.trust_step);
  return show_changes(host, changes, next, arguments, console);
}

Result<Exit> run_uninstall(const Arguments& arguments, os::Console& console) {
  const Host& host = host_named(arguments["HOST"]);
  return show_changes(host, TRY(uninstall(TRY(installation_site()), host)), {}, arguments, console);
}

std::string_view level_name(Diagnosis::Level level) {
  return level == Diagnosis::Level::ok     ? "ok"
         : level == Diagnosis::Level::note ? "note"
                                           : "problem";
}

std::string diagnosis_text(const Diagnosis& one, const report::Style& style) {
  const std::string label = text::format("{:<8}", level_name(one.level));
  const std::string painted = one.level == Diagnosis::Level::ok     ? style.good(label)
                              : one.level == Diagnosis::Level::note ? style.caution(label)
                                                                    : style.bad(label);
  return text::format("{} {:<8} {}\n", painted, one.subject, one.message) +
         (one.cure.empty() ? "" : text::format("{:<18}{}\n", "", one.cure));
}

Result<Exit> run_doctor(const Arguments& arguments, os::Console& console) {
  const std::vector<Diagnosis> all = diagnose(
      TRY(installation_site()), arguments.has("HOST") ? &host_named(arguments["HOST"]) : nullptr);
  const bool healthy = std::none_of(all.begin(), all.end(), [](const Diagnosis& one) {
    return one.level == Diagnosis::Level::problem;
  });
  const auto text = [&](const report::Style& style) {
    std::string out;
    for (const Diagnosis& one : all) out += diagnosis_text(one, style);
    return out;
  };
  const auto json = [&] {
    json::Array checks;
    for (const Diagnosis& one : all) {
      checks.emplace_back(json::Object{{"level", level_name(one.level)},
                                       {"subject", one.subject},
                                       {"message", one.message},
                                       {"cure", one.cure}});
    }
    return json::Object{{"schema", "babel-hook-doctor/0.1"},
                        {"verdict", healthy ? "PASS" : "FAIL"},
                        {"checks", checks}};
  };
  TRY(app::show({text, json}, arguments, console));
  return healthy ? Exit::pass : Exit::fail;
}

Result<Exit> run_hook(const Arguments& arguments, os::Console& console) {
  console.out(respond(host_named(arguments["HOST"]), arguments.value("EVENT").value_or(""),
                      console.read_input(), arguments.has("--user")));
  return Exit::pass;
}

constexpr Parameter host_operand{.name = "HOST",
                                 .help = "The agent's host",
                                 .count = Parameter::Count::required,
                                 .list_choices = host_names};

constexpr Parameter install_parameters[] = {
    host_operand, {"--print", "Show the entries, and write nothing"}, app::json_flag};
constexpr Parameter uninstall_parameters[] = {host_operand, app::json_flag};
constexpr Parameter doctor_parameters[] = {
    {.name = "HOST", .help = "By default each that is installed", .list_choices = host_names},
    app::json_flag};
constexpr Parameter run_parameters[] = {
    host_operand,
    {"EVENT", "The event's name, for a host that sends none"},
    {"--user", "Answer as the hook that `setup --user` installs"}};

}  // namespace

constinit const app::Command install_command{
    "hook install",
    "Have an agent's host call babelci at every step",
    "The agent then gets the brief at its start and after each compaction, your must: lines are "
    "recorded, the guard sees each tool call, and the handoff is checked before the agent stops.\n"
    "It adds to the project's settings for that host, writes a SKILL.md, and can be repeated. A "
    "settings file that it cannot parse is left alone.\n"
    "The settings keep their other keys, their order and their indentation, and any path to "
    "babelci or time-out that you put into its entries. To keep your edits to SKILL.md or to the "
    "OpenCode plugin, delete the marked line in it.",
    install_parameters,
    "babelci hook install claude\n"
    "babelci hook install gemini --print",
    run_install};

constinit const app::Command uninstall_command{
    "hook uninstall",
    "Remove babelci's hooks and skill from a host's settings",
    "Other hooks and settings stay, and so does .babel/.",
    uninstall_parameters,
    "babelci hook uninstall codex",
    run_uninstall};

constinit const app::Command doctor_command{
    "hook doctor",
    "Check that the hooks can work, and name each repair",
    "It examines the project's settings, the program on PATH, the handoff and the rulebook, and "
    "says when a host last called. Exit 1 when something needs repair.\n"
    "It cannot see whether the host trusts the folder.",
    doctor_parameters,
    "babelci hook doctor\n"
    "babelci hook doctor claude --json",
    run_doctor};

constinit const app::Command run_command{
    "hook run",
    "Answer one event from a host; the installed hooks call this",
    "It reads the event on standard input, replies in the host's format and exits 0. A tool call "
    "that the guard cannot check is denied. Outside a project it does nothing without --user.",
    run_parameters,
    "babelci hook run claude < event.json",
    run_hook};

}  // namespace babelci::hooks
