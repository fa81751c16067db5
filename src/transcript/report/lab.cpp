#include "transcript/report/lab.hpp"

#include "core/text/text.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::report {

using transcript::lab::SessionResult;

std::string session_lab_table(std::span<const SessionResult> results, const Style& style) {
  std::string out = style.strong(text::format("{:<24}{}", "session", "audit")) + "\n";
  std::size_t right = 0;
  for (const SessionResult& result : results) {
    right += result.as_expected() ? 1 : 0;
    out += text::format("{:<24}{}{}\n", result.lab_case->name,
                        result.codes().empty() ? style.good("PASS") : style.caution(result.codes()),
                        result.as_expected() ? "" : style.bad("  <- not as expected"));
  }
  return out + text::format("\n{} of {} sessions came out as expected.\n", right, results.size());
}

std::string session_lab_story(const SessionResult& result, const Style& style) {
  const SessionAudits audits{{{text::format("{}.jsonl", result.lab_case->name),
                               &transcript::claude_format, result.audit}}};
  return sessions_text(audits, AuditDetail::gravest, style);
}

json::Value session_lab_json(std::span<const SessionResult> results) {
  json::Array cases;
  for (const SessionResult& result : results) {
    json::Array codes;
    for (const transcript::Finding& finding : result.audit.findings)
      codes.emplace_back(info(finding.code).name);
    cases.emplace_back(json::Object{{"case", result.lab_case->name},
                                    {"title", result.lab_case->title},
                                    {"verdict", codes.empty() ? "PASS" : "REVIEW"},
                                    {"codes", codes},
                                    {"lab_ok", result.as_expected()}});
  }
  return cases;
}

}  // namespace babelci::report
