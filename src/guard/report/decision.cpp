#include "guard/report/decision.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using guard::Decision;
using guard::Reason;
using guard::Verdict;

std::string quotation(const Reason& reason) {
  if (reason.constraint.empty()) return {};
  return "Constraint " + text::excerpt(reason.constraint) +
         (reason.quote.empty() ? "." : ": " + text::excerpt(reason.quote, 1000));
}

std::string reasons_text(const Decision& decision, const std::string& indent, const Style& style) {
  std::string out;
  const auto add = [&](const Reason& reason, const char* label) {
    out += text::format("{}{}: {}\n", indent, style.strong(label + text::excerpt(reason.rule)),
                        reason.message);
    if (!reason.constraint.empty()) out += text::format("{}  {}\n", indent, quotation(reason));
    out += text::format("{}  {}\n", indent, reason.next);
  };
  for (const Reason& reason : decision.reasons) add(reason, "rule ");
  if (!decision.allows()) return out;
  for (const Reason& warning : decision.warnings) add(warning, "warning ");
  for (const guard::Save& save : decision.saves) {
    out += text::format("{}{}: Uncommitted work is saved before `{}`.\n", indent,
                        style.strong("rule " + text::excerpt(save.rule)), save.summary);
  }
  return out;
}

json::Value text_or_null(const std::string& text) { return text.empty() ? json::Value() : text; }

json::Object fields(const Decision& decision) {
  json::Array reasons;
  json::Array details;
  for (const Reason& reason : decision.reasons) {
    const std::string quoted = quotation(reason);
    reasons.emplace_back(reason.message + " " + quoted + (quoted.empty() ? "" : " ") + reason.next);
    details.emplace_back(json::Object{{"rule", reason.rule},
                                      {"cause", name_of(reason.cause)},
                                      {"message", reason.message},
                                      {"next", reason.next},
                                      {"action", text_or_null(reason.action)},
                                      {"constraint", text_or_null(reason.constraint)}});
  }
  json::Array warnings;
  for (const Reason& warning : decision.warnings) {
    warnings.emplace_back(json::Object{{"rule", warning.rule},
                                       {"message", warning.message},
                                       {"constraint", text_or_null(warning.constraint)}});
  }
  return {{"decision", name_of(decision.verdict)},
          {"rules", decision.rules},
          {"reasons", std::move(reasons)},
          {"details", std::move(details)},
          {"warnings", std::move(warnings)},
          {"saves_work", !decision.saves.empty()},
          {"needs_only_approval", decision.needs_only_approval()}};
}

}  // namespace

std::string verdict_text(Verdict verdict, const Style& style) {
  const std::string_view name = name_of(verdict);
  return verdict == Verdict::allow   ? style.good(name)
         : verdict == Verdict::block ? style.bad(name)
                                     : style.caution(name);
}

std::string decision_text(const Decision& decision, const Style& style) {
  std::string out = verdict_text(decision.verdict, style);
  if (decision.allows() && !decision.rules.empty()) {
    out += " by rule " + text::printable(text::join(decision.rules, ", "));
  }
  return out + "\n" + reasons_text(decision, "  ", style);
}

std::string advice_text(const Decision& decision) {
  std::vector<std::string> lines;
  for (const Reason& warning : decision.warnings) {
    const std::string quoted = quotation(warning);
    lines.push_back(text::format("babelci guard: warning {}: {} {}{}{}",
                                 text::excerpt(warning.rule), warning.message, quoted,
                                 quoted.empty() ? "" : " ", warning.next));
  }
  for (const guard::Save& save : decision.saves) {
    const std::string line = "babelci guard: " + save.note;
    if (!save.note.empty() && std::find(lines.begin(), lines.end(), line) == lines.end())
      lines.push_back(line);
  }
  return text::join(lines, "\n");
}

json::Value decision_json(const Decision& decision) {
  json::Object result = fields(decision);
  result.set("schema", "babel-guard/0.1");
  return result;
}

std::string plan_text(const guard::PlanReview& review, const Style& style) {
  std::string out = text::format("{}: a plan of {}\n", verdict_text(review.verdict(), style),
                                 text::count(review.steps.size(), "step"));
  std::size_t number = 0;
  for (const Decision& step : review.steps) {
    out +=
        text::format("  {}. {}  {}\n", ++number, verdict_text(step.verdict, style), step.summary);
    out += reasons_text(step, "     ", style);
  }
  for (const guard::Criterion& criterion : review.unreached) {
    out += text::format("  No step reaches criterion {}: {}\n", text::excerpt(criterion.id),
                        text::excerpt(criterion.statement, 300));
    for (const std::string& id : criterion.evidence) {
      out += text::format("    End the plan with `babelci guard evidence {}`.\n",
                          text::printable(text::shell_word(id)));
    }
  }
  return out;
}

json::Value plan_json(const guard::PlanReview& review) {
  Decision whole;
  whole.verdict = review.verdict();
  json::Array steps;
  for (const Decision& step : review.steps) {
    json::Object entry = fields(step);
    entry.set("step", steps.size() + 1);
    entry.set("action", step.summary);
    steps.emplace_back(std::move(entry));
    whole.warnings.insert(whole.warnings.end(), step.warnings.begin(), step.warnings.end());
    whole.saves.insert(whole.saves.end(), step.saves.begin(), step.saves.end());
    if (step.verdict != whole.verdict) continue;
    whole.rules.insert(whole.rules.end(), step.rules.begin(), step.rules.end());
    whole.reasons.insert(whole.reasons.end(), step.reasons.begin(), step.reasons.end());
  }
  std::sort(whole.rules.begin(), whole.rules.end());
  whole.rules.erase(std::unique(whole.rules.begin(), whole.rules.end()), whole.rules.end());
  json::Object result = fields(whole);
  result.erase("needs_only_approval");
  json::Array unreached;
  for (const guard::Criterion& criterion : review.unreached) {
    unreached.emplace_back(criterion.id);
    result.find("reasons")->array()->emplace_back("No step reaches criterion " + criterion.id +
                                                  ".");
  }
  result.set("schema", "babel-guard-plan/0.1");
  result.set("steps", std::move(steps));
  result.set("unreached", std::move(unreached));
  return result;
}

}  // namespace babelci::report
