#include "box/report/shape.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using text::printable;

std::string_view status_of(const ScenarioResult& result) {
  return !result.passed ? "not run" : *result.passed ? "passed" : "failed";
}

std::vector<std::string> box_ids(const ShapeReport& report) {
  std::vector<std::string> ids;
  ids.reserve(report.result.boxes.size());
  for (const box::Box* const box : report.result.boxes) ids.push_back(box->id);
  return ids;
}

std::string scenario_line(const ScenarioResult& result, const Style& style) {
  std::vector<std::string> words;
  for (const std::string& word : result.scenario->run) words.push_back(text::shell_word(word));
  const std::string_view status = status_of(result);
  return text::format(
      "  Scenario {}, {}: {}\n", printable(result.scenario->id),
      !result.passed   ? std::string(status)
      : *result.passed ? style.good(status)
                       : style.bad(status),
      words.empty() ? "it has no \"run\" command" : printable(text::join(words, " ")));
}

}  // namespace

bool ShapeReport::passed() const {
  return result.problems.empty() &&
         std::all_of(scenarios.begin(), scenarios.end(),
                     [](const ScenarioResult& each) { return each.passed.value_or(true); });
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
  for (const ScenarioResult& result : report.scenarios) out += scenario_line(result, style);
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
  for (const ScenarioResult& result : report.scenarios) {
    scenarios.emplace_back(json::Object{
        {"id", result.scenario->id}, {"run", result.scenario->run}, {"status", status_of(result)}});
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
  for (const ScenarioResult& result : report.scenarios) {
    Check check{"scenario " + result.scenario->id, std::string(status_of(result)), !result.passed};
    if (!result.passed.value_or(true)) {
      check.annotations.push_back(
          {Level::error, "scenario-failed", "Each scenario passes", check.name + " failed"});
    }
    section.checks.push_back(std::move(check));
  }
  return {section};
}

}  // namespace babelci::report
