#include "box/report/shape.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using text::printable;

std::string_view status_of(const ScenarioOutcome& outcome) {
  return !outcome.passed ? "not run" : *outcome.passed ? "passed" : "failed";
}

std::vector<std::string> box_ids(const ShapeReport& report) {
  std::vector<std::string> ids;
  ids.reserve(report.result.boxes.size());
  for (const box::Box* const box : report.result.boxes) ids.push_back(box->id);
  return ids;
}

std::string scenario_line(const ScenarioOutcome& outcome, const Style& style) {
  std::vector<std::string> words;
  for (const std::string& word : outcome.scenario->run) words.push_back(text::shell_word(word));
  const std::string_view status = status_of(outcome);
  return text::format(
      "  Scenario {}, {}: {}\n", printable(outcome.scenario->id),
      !outcome.passed   ? std::string(status)
      : *outcome.passed ? style.good(status)
                        : style.bad(status),
      words.empty() ? "it has no \"run\" command" : printable(text::join(words, " ")));
}

}  // namespace

bool ShapeReport::passed() const {
  return result.problems.empty() &&
         std::all_of(scenarios.begin(), scenarios.end(),
                     [](const ScenarioOutcome& each) { return each.passed.value_or(true); });
}

std::string shape_text(const ShapeReport& report, const Style& style) {
  std::string out =
      text::format("{}  {} {}\n", report.passed() ? style.good("PASS") : style.bad("FAIL"),
                   text::count(report.files, "file"), printable(report.scope));
  for (const box::ShapeProblem& problem : report.result.problems) {
    out += text::format("  {} {}{}: {} {}\n", style.bad("✗"), printable(problem.file),
                        problem.line != 0 ? text::format(":{}", problem.line) : "",
                        printable(problem.message),
                        style.faint(text::format("[{}]", problem.rule->id)));
  }
  if (report.map_changed) {
    out += style.caution("  Note: ") + "the map changed too. See that no contract was loosened.\n";
  }
  if (!report.left_out.empty()) out += style.caution("  Note: ") + report.left_out + ".\n";
  if (!report.result.boxes.empty()) {
    out += text::format("  Boxes: {}\n", printable(text::join(box_ids(report), ", ")));
  }
  for (const ScenarioOutcome& outcome : report.scenarios) out += scenario_line(outcome, style);
  return out;
}

json::Value shape_json(const ShapeReport& report) {
  json::Array problems;
  for (const box::ShapeProblem& problem : report.result.problems) {
    problems.emplace_back(
        json::Object{{"rule", problem.rule->id},
                     {"file", problem.file},
                     {"line", problem.line != 0 ? json::Value(problem.line) : json::Value()},
                     {"message", problem.message}});
  }
  json::Array scenarios;
  for (const ScenarioOutcome& outcome : report.scenarios) {
    scenarios.emplace_back(json::Object{{"id", outcome.scenario->id},
                                        {"run", outcome.scenario->run},
                                        {"status", status_of(outcome)}});
  }
  return json::Object{{"schema", "babel-shape/0.1"},
                      {"verdict", report.passed() ? "PASS" : "FAIL"},
                      {"files", report.files},
                      {"scope", report.scope},
                      {"left_out", report.left_out.empty() ? json::Value() : report.left_out},
                      {"map_changed", report.map_changed},
                      {"boxes", box_ids(report)},
                      {"problems", std::move(problems)},
                      {"scenarios", std::move(scenarios)}};
}

std::vector<Section> shape_sections(const ShapeReport& report) {
  Check rules{"rules", report.result.problems.empty() ? "passed" : "failed"};
  for (const box::ShapeProblem& problem : report.result.problems) {
    rules.annotations.push_back({Level::error,
                                 std::string(problem.rule->id),
                                 std::string(problem.rule->title),
                                 problem.message,
                                 problem.file,
                                 {problem.line, 0}});
  }
  Section section{"Shape", report.passed() ? "PASS" : "FAIL", {rules}};
  for (const ScenarioOutcome& outcome : report.scenarios) {
    Check check{"scenario " + outcome.scenario->id, std::string(status_of(outcome)),
                !outcome.passed};
    if (!outcome.passed.value_or(true)) {
      check.annotations.push_back(
          {Level::error, "scenario-failed", "Each scenario passes", check.name + " failed"});
    }
    section.checks.push_back(std::move(check));
  }
  return {section};
}

}  // namespace babelci::report
