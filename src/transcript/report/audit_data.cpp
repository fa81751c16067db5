#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "transcript/audit/secrets.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::report {
namespace {

using transcript::Audit;

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const utf8::Decoded next = utf8::decode(text);
    utf8::append(valid, next.code);
    text.remove_prefix(next.size);
  }
  return valid;
}

json::Value session_json(const AuditedSession& session) {
  const Audit& audit = session.audit;
  json::Array instructions;
  for (const transcript::Instruction& one : audit.instructions) {
    instructions.emplace_back(json::Object{
        {"text", quotable(one.text)}, {"line", one.line}, {"state", name_of(one.fate)}});
  }
  json::Array findings;
  for (const transcript::Finding& one : audit.findings) {
    findings.emplace_back(json::Object{{"code", info(one.code).name},
                                       {"line", one.line},
                                       {"text", quotable(one.text)},
                                       {"evidence", quotable(one.evidence)}});
  }
  json::Array unchecked;
  for (const transcript::Unchecked& one : audit.unchecked) {
    unchecked.emplace_back(json::Object{
        {"line", one.line}, {"reason", info(one.doubt).name}, {"why", info(one.doubt).why}});
  }
  return json::Object{
      {"file", valid_utf8(session.file)},       {"host", session.format->host},
      {"prompts", audit.tally.prompts},         {"calls", audit.tally.calls},
      {"compactions", audit.tally.compactions}, {"instructions", std::move(instructions)},
      {"findings", std::move(findings)},        {"unchecked", std::move(unchecked)}};
}

Section session_section(const AuditedSession& session) {
  Section section{session.file, session.audit.findings.empty() ? "PASS" : "REVIEW"};
  for (const transcript::CodeInfo& code : transcript::codes()) {
    Check check{std::string(code.name), ""};
    for (const transcript::Finding& finding : session.audit.findings) {
      if (finding.code != code.code) continue;
      check.annotations.push_back({Level::warning,
                                   std::string(code.name),
                                   std::string(code.meaning),
                                   text::format("{}: \"{}\" {}", code.speaker,
                                                quotable(finding.text), quotable(finding.evidence)),
                                   session.file,
                                   {finding.line, 0}});
    }
    check.status =
        check.annotations.empty() ? "none found" : text::count(check.annotations.size(), "finding");
    section.checks.push_back(std::move(check));
  }
  if (session.audit.unchecked.empty()) return section;
  Check& check = section.checks.emplace_back(
      Check{"not checked", text::count(session.audit.unchecked.size(), "place"), true});
  for (const transcript::Unchecked& one : session.audit.unchecked) {
    check.annotations.push_back({Level::note,
                                 "UNCHECKED",
                                 "The transcript does not show enough to check this.",
                                 std::string(info(one.doubt).why),
                                 session.file,
                                 {one.line, 0}});
  }
  return section;
}

}  // namespace

std::string quotable(std::string_view text) {
  constexpr std::size_t longest = 1000;
  // Masking comes first, since half a secret would no longer be known for one.
  const std::string whole = valid_utf8(transcript::mask_secrets(text.substr(0, 8 * longest)));
  const std::string_view start = utf8::prefix(whole, longest);
  return start.size() == whole.size() ? whole : std::string(start) + "...";
}

bool SessionAudits::needs_review() const {
  return std::any_of(sessions.begin(), sessions.end(),
                     [](const AuditedSession& one) { return !one.audit.findings.empty(); });
}

json::Value sessions_json(const SessionAudits& audits) {
  json::Array sessions;
  for (const AuditedSession& session : audits.sessions) sessions.push_back(session_json(session));
  json::Array unread;
  for (const Error& error : audits.unread) {
    unread.emplace_back(json::Object{
        {"file", valid_utf8(error.file)}, {"why", describe(error)}, {"hint", error.hint}});
  }
  return json::Object{{"schema", "babel-session-audit/0.1"},
                      {"verdict", audits.needs_review() ? "REVIEW" : "PASS"},
                      {"sessions", std::move(sessions)},
                      {"unread", std::move(unread)}};
}

std::vector<Section> sessions_sections(const SessionAudits& audits) {
  std::vector<Section> sections;
  for (const AuditedSession& session : audits.sessions)
    sections.push_back(session_section(session));
  for (const Error& error : audits.unread) {
    const Annotation why{Level::note,     "UNREAD",   "This file could not be audited.",
                         describe(error), error.file, error.position};
    sections.push_back({error.file, "NOT READ", {{"reading", "failed", true, {why}}}});
  }
  return sections;
}

}  // namespace babelci::report
