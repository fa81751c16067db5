#include "envelope/report/rules.hpp"

#include "core/text/text.hpp"
#include "envelope/claims/findings.hpp"
#include "envelope/model/rules.hpp"

namespace babelci::report {
namespace {

std::string row(std::string_view label, std::size_t width, std::string_view text) {
  return text::wrap(text, std::string(width + 2, ' ')).replace(2, label.size(), label);
}

}  // namespace

std::string envelope_rules_text(const Style& style) {
  std::string errors = row("STRUCT", 8, envelope::structure_fires_when);
  std::string warnings;
  for (const envelope::Rule& rule : envelope::rules()) {
    std::string& list = rule.severity == envelope::Severity::must ? errors : warnings;
    list += row(rule.id, 8, rule.fires_when);
  }
  std::string patterns;
  for (const envelope::PatternRule& pattern : envelope::patterns()) {
    patterns += row(text::format("{:20}  {}", pattern.name, pattern.confidence), 28,
                    text::format("{}. {}", pattern.fires_when, pattern.meaning));
  }
  std::string findings;
  for (const claims::AuditRule& rule : claims::audit_rules()) {
    findings += row(text::format("{:14}  {}", rule.id, rule.risks), 35, rule.fires_when);
  }
  return text::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", style.strong("Errors"), errors,
                      style.strong("Warnings"), warnings,
                      style.strong("Patterns, with their confidence"), patterns,
                      style.strong("Audit findings, with their risk"), findings);
}

json::Value envelope_rules_json() {
  json::Array rules{json::Object{{"rule", "STRUCT"},
                                 {"severity", name(envelope::Severity::must)},
                                 {"fires_when", envelope::structure_fires_when}}};
  for (const envelope::Rule& rule : envelope::rules()) {
    rules.emplace_back(json::Object{
        {"rule", rule.id}, {"severity", name(rule.severity)}, {"fires_when", rule.fires_when}});
  }
  json::Array patterns;
  for (const envelope::PatternRule& pattern : envelope::patterns()) {
    patterns.emplace_back(json::Object{{"pattern", pattern.name},
                                       {"confidence", pattern.confidence},
                                       {"description", pattern.meaning},
                                       {"fires_when", pattern.fires_when}});
  }
  json::Array findings;
  for (const claims::AuditRule& rule : claims::audit_rules()) {
    findings.emplace_back(json::Object{{"kind", rule.id}, {"fires_when", rule.fires_when}});
  }
  return json::Object{{"schema", "babel-envelope-rules/0.1"},
                      {"rules", std::move(rules)},
                      {"patterns", std::move(patterns)},
                      {"findings", std::move(findings)}};
}

}  // namespace babelci::report
