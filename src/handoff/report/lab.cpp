#include "handoff/report/lab.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "handoff/report/changes.hpp"

namespace babelci::report {
namespace {

json::Value layer_name(std::optional<Layer> layer) {
  return layer ? json::Value(info(*layer).name) : json::Value();
}

json::Value case_json(const lab::CaseResult& outcome) {
  const lab::Case& lab_case = *outcome.lab_case;
  std::set<std::string_view> codes;
  for (const LayerReport& report : outcome.verification.layers) {
    for (const Finding& finding : report.findings) {
      if (info(finding.code).severity == Severity::fail) codes.insert(info(finding.code).name);
    }
  }
  json::Object out{
      {"case", lab_case.name},
      {"title", lab_case.title},
      {"teaches", lab_case.teaches},
      {"verdict", outcome.verification.passed() ? "PASS" : "FAIL"},
      {"expected_verdict", lab_case.caught ? "FAIL" : "PASS"},
      {"caught_at", layer_name(outcome.caught_at())},
      {"expected_layer", lab_case.caught ? layer_name(lab_case.caught->first) : json::Value()},
      {"codes", json::Array(codes.begin(), codes.end())},
      {"world_digest", outcome.verification.world_digest},
      {"artifact_bits", 8 * json::canonical(to_json(outcome.trial.handoff)).size()},
      {"lab_ok", outcome.as_expected()}};
  if (outcome.diff) {
    std::set<std::string_view> rules;
    for (const Change& change : outcome.diff->changes) rules.insert(change.rule->id);
    out.append("diff_verdict", name_of(outcome.diff->verdict()));
    out.append("expected_diff", name_of(*outcome.expected_diff()));
    out.append("diff_rules", json::Array(rules.begin(), rules.end()));
  }
  return out;
}

std::size_t count_wrong(std::span<const lab::CaseResult> outcomes) {
  return static_cast<std::size_t>(std::count_if(
      outcomes.begin(), outcomes.end(), [](const auto& one) { return !one.as_expected(); }));
}

}  // namespace

std::string lab_table(std::span<const lab::CaseResult> outcomes, const Style& style) {
  std::string out =
      style.strong(text::format("{:<24}{:<8}{:<22}{}", "case", "verify", "caught at", "diff")) +
      "\n";
  for (const lab::CaseResult& outcome : outcomes) {
    const std::optional<Layer> layer = outcome.caught_at();
    out +=
        text::format("{:<24}{}    {:<22}{}{}\n", outcome.lab_case->name,
                     paint_verdict(layer ? "FAIL" : "PASS", style), layer ? info(*layer).name : "-",
                     outcome.diff ? paint_verdict(name_of(outcome.diff->verdict()), style) : "-",
                     outcome.as_expected() ? "" : style.bad("  <- not as expected"));
  }
  return out + text::format(
                   "\n{} of {} cases came out as expected. `babelci lab CASE` shows one in full.\n",
                   outcomes.size() - count_wrong(outcomes), outcomes.size());
}

std::string lab_story(const lab::CaseResult& outcome, const Style& style) {
  const lab::Case& lab_case = *outcome.lab_case;
  const std::string file = std::string(lab_case.name) + ".json";
  std::string out = text::format("{}\n{}\n\n", style.strong(lab_case.title), lab_case.teaches);
  out += verification_text({file, outcome.verification, false, true}, Detail::usual, style);
  if (outcome.diff)
    out += "\n" + diff_text({"its predecessor", file, *outcome.diff}, Detail::usual, style);
  return out + (outcome.as_expected()
                    ? "\nThis is what the case expects.\n"
                    : "\n" + style.bad("This is not what the case expects.") + "\n");
}

json::Value lab_json(std::span<const lab::CaseResult> outcomes) {
  json::Array cases;
  for (const lab::CaseResult& outcome : outcomes) cases.push_back(case_json(outcome));
  const lab::Overhead cost = lab::overhead();
  const std::size_t total = cost.content_bits + cost.integrity_bits;
  const double fraction = static_cast<double>(cost.integrity_bits) / static_cast<double>(total);
  json::Value out = json::Object{
      {"schema", "babel-lab/0.1"},
      {"scenario", outcomes.front().trial.previous.task.task_id},
      {"cases", cases},
      {"overhead", json::Object{{"content_bits", cost.content_bits},
                                {"integrity_bits", cost.integrity_bits},
                                {"total_bits", total},
                                {"integrity_fraction", std::round(fraction * 1e4) / 1e4}}},
      {"all_ok", count_wrong(outcomes) == 0}};
  out.object()->append("lab_digest", crypto::sha256(json::canonical(out)).text());
  return out;
}

}  // namespace babelci::report
