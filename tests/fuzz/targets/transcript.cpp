// One target for each host's reader. A list is taken for its records, so that mutations keep their
// syntax. Any other bytes are a transcript of no known format.

#include "properties.hpp"
#include "targets.hpp"
#include "transcript/audit/judged.hpp"
#include "transcript/readers/decoder.hpp"
#include "transcript/report/brief.hpp"

namespace babelci::fuzz {
namespace {

using transcript::Format;

Result<const Format*> read_records(std::string_view bytes, const Format& format,
                                   transcript::Listener& listener) {
  const Result<json::Value> records = json::parse(bytes);
  // The commands take a byte order mark off before either parser sees it.
  if (!records || bytes.starts_with("\xEF\xBB\xBF")) return decode(bytes, listener);
  json::Document document;
  require(document.parse(bytes).to_value() == *records, "both parsers read the same", bytes);
  transcript::Decoder decoder(listener, &format);
  std::size_t line = 0;
  for (const json::Value& record : records->items())
    decoder.add_line(json::compact(record), ++line);
  return decoder.finish();
}

void try_transcript(std::string_view bytes, const Format& format) {
  const transcript::CallJudge judge = [](const transcript::PastCall& call) {
    return transcript::Ruling{call.tool == "Bash" ? std::optional(call.folder) : std::nullopt};
  };
  transcript::JudgedAuditor judged(judge);
  transcript::Handover handover;
  transcript::Both both(judged.listener(), handover);
  const Result<const Format*> found = read_records(bytes, format, both);
  if (refused(found)) return;

  const report::SessionAudits audits{{{"t.jsonl", *found, judged.auditor().finish()}}};
  const report::AuditedSession& session = audits.sessions[0];
  for (const transcript::Instruction& one : session.audit.instructions) {
    require(one.fate != transcript::Fate::lost || one.lost_at != 0,
            "a lost instruction is a finding");
  }
  if (bytes.size() % 4 == 0) return require_ci_formats(report::sessions_sections(audits));
  require_printable(report::sessions_text(audits, report::AuditDetail::everything, {}));
  require_json(report::sessions_json(audits));
  require_printable(
      report::session_brief(session, handover, judged.auditor().tests().state(), bytes.size())
          .markdown);
}

}  // namespace

void try_claude(std::string_view bytes) { try_transcript(bytes, transcript::claude_format); }
void try_codex(std::string_view bytes) { try_transcript(bytes, transcript::codex_format); }
void try_gemini(std::string_view bytes) { try_transcript(bytes, transcript::gemini_format); }
void try_copilot(std::string_view bytes) { try_transcript(bytes, transcript::copilot_format); }
void try_opencode(std::string_view bytes) { try_transcript(bytes, transcript::opencode_format); }
void try_messages(std::string_view bytes) { try_transcript(bytes, transcript::messages_format); }

}  // namespace babelci::fuzz
