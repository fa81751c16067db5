#include "handoff/report/lab.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/rulings.hpp"
#include "transcript/report/lab.hpp"

namespace babelci::app {
namespace {

using transcript::lab::SessionCase;
using transcript::lab::SessionResult;

Status list_cases(const Arguments& arguments, os::Console& console) {
  std::string lines;
  json::Array entries;
  const auto list = [&](std::string_view name, std::string_view title, std::string_view teaches) {
    lines += text::format("{:<24}{}\n", name, title);
    entries.emplace_back(json::Object{{"case", name}, {"title", title}, {"teaches", teaches}});
  };
  for (const lab::Case& one : lab::cases()) list(one.name, one.title, one.teaches);
  for (const SessionCase& one : transcript::lab::session_cases())
    list(one.name, one.title, one.title);
  return show({[&](const report::Style&) { return lines; }, [&] { return json::Value(entries); }},
              arguments, console);
}

struct LabResults {
  std::vector<lab::CaseResult> handoffs;
  std::vector<SessionResult> sessions;

  bool as_expected() const {
    const auto is_right = [](const auto& result) { return result.as_expected(); };
    return std::all_of(handoffs.begin(), handoffs.end(), is_right) &&
           std::all_of(sessions.begin(), sessions.end(), is_right);
  }
};

LabResults run_cases(const std::optional<std::string>& only) {
  LabResults results;
  for (const lab::Case& lab_case : lab::cases()) {
    if (!only || lab_case.name == *only) results.handoffs.push_back(lab::run(lab_case));
  }
  for (const SessionCase& lab_case : transcript::lab::session_cases()) {
    if (!only || lab_case.name == *only) results.sessions.push_back(run_session_case(lab_case));
  }
  return results;
}

Status write_cases(const LabResults& results, const std::string& folder) {
  TRY(os::make_folders(results.sessions.empty() ? folder : os::join(folder, "sessions")));
  for (const SessionResult& result : results.sessions) {
    const std::string name = text::format("sessions/{}.jsonl", result.lab_case->name);
    TRY(os::write_atomically(os::join(folder, name), result.transcript));
  }
  if (results.handoffs.empty()) return {};
  for (const lab::File& file : lab::files(results.handoffs)) {
    TRY(os::write_atomically(os::join(folder, file.name), json::pretty(file.content)));
  }
  return {};
}

std::string lab_text(const LabResults& results, const report::Style& style) {
  if (results.sessions.empty()) return report::lab_story(results.handoffs.front(), style);
  if (results.handoffs.empty()) {
    const SessionResult& only = results.sessions.front();
    return text::format("{}\n\n{}", style.strong(only.lab_case->title),
                        report::session_lab_story(only, style));
  }
  return report::lab_table(results.handoffs, style) + "\n" +
         report::session_lab_table(results.sessions, style);
}

json::Value lab_data(const LabResults& results) {
  json::Value out = results.handoffs.empty()
                        ? json::Object{{"schema", "babel-lab/0.1"}, {"cases", json::Array()}}
                        : report::lab_json(results.handoffs);
  out.object()->set("session_cases", report::session_lab_json(results.sessions));
  out.object()->set("all_ok", results.as_expected());
  return out;
}

Result<Exit> run_lab(const Arguments& arguments, os::Console& console) {
  if (arguments.has("--list")) {
    TRY(list_cases(arguments, console));
    return Exit::pass;
  }
  const LabResults results = run_cases(arguments.value("CASE"));
  if (results.handoffs.empty() && results.sessions.empty()) {
    return Error{text::format("the lab has no case '{}'", arguments["CASE"]),
                 "`babelci lab --list` names them."};
  }
  if (const auto folder = arguments.value("--out")) TRY(write_cases(results, *folder));
  TRY(show({[&](const report::Style& style) { return lab_text(results, style); },
            [&] { return lab_data(results); }},
           arguments, console));
  return results.as_expected() ? Exit::pass : Exit::fail;
}

constexpr Parameter lab_parameters[] = {
    {"CASE", "One case to show in full"},
    {"--list", "Name the cases, and run none"},
    {"--out", "Also write each case's files to this folder", "DIR"},
    json_flag,
};

}  // namespace

constinit const Command lab_command{
    "lab",
    "Break a handoff or a session in each known way, and see what catches it",
    "Every case comes from one clean handoff or session by one change. Exit 1 means that a case "
    "was missed, or caught by the wrong layer.",
    lab_parameters,
    "babelci lab\n"
    "babelci lab constraint-softened\n"
    "babelci lab --out cases",
    run_lab};

}  // namespace babelci::app
