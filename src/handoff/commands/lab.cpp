#include "handoff/report/lab.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"

namespace babelci::app {
namespace {

Status list_cases(const Arguments& arguments, os::Console& console) {
  std::string lines;
  json::Array entries;
  for (const lab::Case& lab_case : lab::cases()) {
    lines += text::format("{:<24}{}\n", lab_case.name, lab_case.title);
    entries.emplace_back(json::Object{
        {"case", lab_case.name}, {"title", lab_case.title}, {"teaches", lab_case.teaches}});
  }
  return show({[&](const report::Style&) { return lines; }, [&] { return json::Value(entries); }},
              arguments, console);
}

Result<Exit> run_lab(const Arguments& arguments, os::Console& console) {
  if (arguments.has("--list")) {
    TRY(list_cases(arguments, console));
    return Exit::pass;
  }
  const std::optional<std::string> only = arguments.value("CASE");
  std::vector<lab::CaseResult> outcomes;
  for (const lab::Case& lab_case : lab::cases()) {
    if (!only || lab_case.name == *only) outcomes.push_back(lab::run(lab_case));
  }
  if (outcomes.empty()) {
    return Error{text::format("the lab has no case '{}'", *only),
                 "`babelci lab --list` names them."};
  }
  if (const auto folder = arguments.value("--out")) {
    TRY(os::make_folders(*folder));
    for (const lab::File& file : lab::files(outcomes)) {
      TRY(os::write_atomically(os::join(*folder, file.name), json::pretty(file.content)));
    }
  }
  const auto text = [&](const report::Style& style) {
    return only ? report::lab_story(outcomes.front(), style) : report::lab_table(outcomes, style);
  };
  TRY(show({text, [&] { return report::lab_json(outcomes); }}, arguments, console));
  const auto is_right = [](const lab::CaseResult& outcome) { return outcome.as_expected(); };
  return std::all_of(outcomes.begin(), outcomes.end(), is_right) ? Exit::pass : Exit::fail;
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
    "Break a handoff in each known way, and see what catches it",
    "Every case comes from one clean handoff by one change. Exit 1 means that a case was missed, "
    "or caught by the wrong layer.",
    lab_parameters,
    "babelci lab\n"
    "babelci lab constraint-softened\n"
    "babelci lab --out cases",
    run_lab};

}  // namespace babelci::app
