#include "transcript/report/brief.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "transcript/audit/secrets.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::report {
namespace {

using transcript::Finding;
using transcript::TestRun;

struct BriefPart {
  std::string_view heading;
  int worth;  ///< The part of least worth is cut first.
  std::vector<std::string> lines{};
};

/// Each line behind `>`, so that none can pass for a part of the brief itself.
std::vector<std::string> block_quote(std::string_view text, std::size_t most_lines) {
  const std::string masked = transcript::mask_secrets(text);
  std::vector<std::string> lines;
  for (std::string_view rest = text::trim(masked); !rest.empty();) {
    if (lines.size() == most_lines) {
      lines.emplace_back("> ...");
      break;
    }
    std::string line(transcript::take_line(rest));
    std::replace(line.begin(), line.end(), '\t', ' ');
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line.empty() ? ">" : "> " + text::excerpt(line, 2000));
  }
  return lines;
}

std::string brief_item(std::string_view text) { return "- " + text::printable(quotable(text)); }

std::vector<std::string> test_lines(const transcript::TestLedger::State& tests) {
  if (!tests.last_run) return {"No run of the tests was found."};
  const TestRun& run = *tests.last_run;
  constexpr std::string_view verdicts[] = {"The last run has no clear result",
                                           "The last run passed", "The last run FAILED"};
  std::vector<std::string> lines{text::format("{}: {}",
                                              verdicts[static_cast<std::size_t>(run.verdict)],
                                              text::printable(quotable(evidence_of(run))))};
  if (tests.was_edited) lines.emplace_back("Files were changed after it.");
  if (tests.doubt && tests.doubt != transcript::Doubt::failure_admitted)
    lines.emplace_back("It may no longer hold, so run the tests again.");
  return lines;
}

std::vector<BriefPart> parts_of(const AuditedSession& session, const transcript::Handover& handover,
                                const transcript::TestLedger::State& tests) {
  constexpr std::size_t lines_of_a_message = 30;
  BriefPart instructions{"The user's instructions, oldest first; later ones override", 7};
  for (const transcript::Instruction& one : session.audit.instructions) {
    if (one.fate != transcript::Fate::lifted) instructions.lines.push_back(brief_item(one.text));
  }
  BriefPart unsupported{"UNSUPPORTED in that summary; do not rely on these", 6};
  for (const Finding& finding : session.audit.findings) {
    if (finding.line != handover.summary_line || !is_invention(finding.code)) continue;
    unsupported.lines.push_back(
        brief_item(text::format("\"{}\" {}", finding.text, finding.evidence)));
  }
  BriefPart files{"Files changed with editing tools", 2};
  for (const std::string& file : handover.changed_files) files.lines.push_back(brief_item(file));
  BriefPart summary{"The last summary, which a model wrote", 0,
                    block_quote(handover.summary.value_or(""), std::string::npos)};
  if (handover.summary_line != 0 && !handover.summary)
    summary.lines = {"It is encrypted, and cannot be shown."};
  return {{"The user's first prompt", 4, block_quote(handover.first_prompt, lines_of_a_message)},
          std::move(instructions),
          std::move(summary),
          std::move(unsupported),
          std::move(files),
          {"Tests", 5, test_lines(tests)},
          {"The user's last prompt", 3, block_quote(handover.last_prompt, lines_of_a_message)},
          {"The agent's last words, unverified", 1,
           block_quote(handover.last_reply, lines_of_a_message)}};
}

std::string heading_of(const BriefPart& part) { return text::format("\n## {}\n\n", part.heading); }

}  // namespace

SessionBrief session_brief(const AuditedSession& session, const transcript::Handover& handover,
                           const transcript::TestLedger::State& tests,
                           std::optional<std::size_t> budget) {
  constexpr std::size_t room_for_notice = 50;
  SessionBrief brief{text::format("# An earlier session ({})\n\nFrom {}\n", session.format->title,
                                  text::printable(session.file))};
  std::vector<BriefPart> parts = parts_of(session, handover, tests);
  std::size_t size = utf8::length(brief.markdown);
  std::vector<BriefPart*> by_worth;
  for (BriefPart& part : parts) {
    if (!part.lines.empty())
      size += utf8::length(heading_of(part) + text::join(part.lines, "\n")) + 1;
    by_worth.push_back(&part);
  }
  std::sort(by_worth.begin(), by_worth.end(),
            [](const BriefPart* a, const BriefPart* b) { return a->worth < b->worth; });
  for (BriefPart* const part : by_worth) {
    while (budget && size + (brief.omitted == 0 ? 0 : room_for_notice) > *budget &&
           !part->lines.empty()) {
      size -= utf8::length(part->lines.back()) + 1 +
              (part->lines.size() == 1 ? heading_of(*part).size() : 0);
      part->lines.pop_back();
      ++brief.omitted;
    }
  }
  for (const BriefPart& part : parts) {
    if (!part.lines.empty())
      brief.markdown += heading_of(part) + text::join(part.lines, "\n") + "\n";
  }
  if (brief.omitted != 0)
    brief.markdown += text::format("\n({} left out to fit.)\n", text::count(brief.omitted, "line"));
  return brief;
}

}  // namespace babelci::report
