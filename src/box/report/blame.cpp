#include "box/report/blame.hpp"

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using box::Break;
using box::Run;
using box::RunVerdict;

json::Value break_json(const Run& run, const Break& broken) {
  const box::CheckedSpan& seen = run.calls[broken.seen_at].span;
  const box::CheckedSpan* const by =
      broken.by != box::nobody ? &run.calls[broken.by].span : nullptr;
  const auto& violation = (broken.cause == Break::Cause::input ? seen.in : seen.out).violation;
  return json::Object{
      {"box", by != nullptr ? json::Value(by->box) : json::Value()},
      {"span_id", trace::hex((by != nullptr ? *by : seen).id)},
      {"cause", name_of(broken.cause)},
      {"seen_at", json::Object{{"box", seen.box}, {"span_id", trace::hex(seen.id)}}},
      {"message", describe(run, broken)},
      {"violation", violation ? to_json(*violation) : json::Value()},
      {"recovered", broken.recovered},
      {"blamed", &broken == run.blamed_break()}};
}

json::Value run_json(const Run& run) {
  json::Array breaks;
  for (const Break& each : run.breaks) breaks.push_back(break_json(run, each));
  json::Object result{{"trace_id", trace::hex(run.trace)},
                      {"outcome", name_of(run.outcome)},
                      {"box", run.blamed ? breaks[*run.blamed]["box"] : json::Value()},
                      {"span_id", run.blamed ? breaks[*run.blamed]["span_id"] : json::Value()},
                      {"crossings", run.calls.size()},
                      {"checked", run.checked},
                      {"unchecked", run.unchecked},
                      {"notes", run.notes}};
  result.append("breaks", std::move(breaks));
  if (const box::Call* const blamed = run.blamed_call()) {
    const std::set<std::string> callers = callers_of(run, blamed->span.box);
    result.append("callers", json::Array(callers.begin(), callers.end()));
    if (!blamed->span.callee.empty()) result.append("callee", blamed->span.callee);
  }
  if (run.outcome != RunVerdict::contract_too_loose) return result;
  json::Array edges;
  for (const box::LooseEdge& edge : loose_edges(run)) {
    edges.emplace_back(json::Object{{"box", edge.box},
                                    {"edge", edge.side},
                                    {"why", name_of(edge.state)},
                                    {"calls", edge.calls}});
  }
  if (run.root_failed) result.append("error", run.root_error);
  result.append("loose_edges", std::move(edges));
  result.append("scenario", draft_scenario(run));
  return result;
}

Annotation annotation_for(const Run& run) {
  const std::string rule(name_of(run.outcome));
  if (!run.blamed)
    return {Level::error, rule, "A run failed, and no box broke", blame_headline(run)};
  return {Level::error, rule,
          run.outcome == RunVerdict::box ? "A box broke" : "Something outside the project broke",
          text::format("{}: {}", blame_headline(run), describe(run, *run.blamed_break()))};
}

}  // namespace

bool is_vacuous(const Run& run) { return run.outcome == RunVerdict::held && run.checked == 0; }

std::string blame_headline(const Run& run) {
  if (run.outcome == RunVerdict::contract_too_loose) return "the run failed, yet no box broke";
  if (run.outcome == RunVerdict::held) {
    if (run.calls.empty()) return "the run crosses no box, so nothing was checked";
    if (is_vacuous(run)) {
      return text::format("{}, but no value was checked",
                          run.breaks.empty() ? "no call failed" : "every error was recovered");
    }
    return run.breaks.empty() ? "nothing broke" : "every break was recovered";
  }
  const Break& broken = *run.blamed_break();
  const std::string seen_at = run.calls[broken.seen_at].span.title();
  if (broken.by == box::nobody) return seen_at + " was given bad input from outside the map";
  const std::string by = run.calls[broken.by].span.title();
  if (broken.cause == Break::Cause::input) return text::format("{} gave {} bad input", by, seen_at);
  return by + (broken.cause == Break::Cause::output ? " broke its contract" : " failed");
}

std::string_view looseness(box::EdgeState state) {
  if (state == box::EdgeState::no_contract) return "has no contract";
  return state == box::EdgeState::not_recorded ? "was not recorded"
                                               : "is masked, or too costly to check";
}

json::Value blame_json(const BlameResult& result) {
  json::Array runs;
  runs.reserve(result.runs.size());
  for (const Run& run : result.runs) runs.push_back(run_json(run));
  json::Object all{{"schema", blame_schema}, {"unread", result.unread}};
  all.append("runs", std::move(runs));
  return all;
}

std::vector<Section> blame_sections(const BlameResult& result) {
  Section section{"Blame", result.unread.empty() ? "PASS" : "INCOMPLETE"};
  for (const Run& run : result.runs) {
    Check check{text::format("{} {}", run.title, trace::hex(run.trace)),
                std::string(run.outcome == RunVerdict::held ? "passed" : name_of(run.outcome))};
    check.skipped = run.calls.empty() && run.outcome == RunVerdict::held;
    if (run.outcome != RunVerdict::held) {
      section.verdict = "FAIL";
      check.annotations.push_back(annotation_for(run));
    }
    if (run.unchecked > 0) {
      check.annotations.push_back({Level::warning, "unchecked", "A contract could not be applied",
                                   text::count(run.unchecked, "value") + " unchecked"});
    }
    if (is_vacuous(run) && !run.calls.empty() && run.unchecked == 0) {
      check.annotations.push_back(
          {Level::warning, "unchecked", "A contract could not be applied", blame_headline(run)});
    }
    for (const std::string& note : run.notes) {
      check.annotations.push_back({Level::warning, "doubt", "The verdict is in doubt", note});
    }
    section.checks.push_back(std::move(check));
  }
  for (const std::string& part : result.unread) section.checks.push_back({part, "unread", true});
  return {section};
}

}  // namespace babelci::report
