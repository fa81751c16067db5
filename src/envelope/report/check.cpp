#include "envelope/report/check.hpp"

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using envelope::Entry;
using envelope::Report;
using envelope::Severity;
using envelope::Violation;

struct Tally {
  std::size_t invalid = 0;
  std::size_t warned = 0;

  std::string_view verdict() const { return envelope_verdict(invalid > 0, warned > 0); }
};

Tally tally_of(const CheckedLog& checked) {
  Tally tally;
  for (const Report& report : checked.reports) {
    tally.invalid += report.valid() ? 0 : 1;
    tally.warned += report.warnings.empty() ? 0 : 1;
  }
  return tally;
}

std::string entry_title(const Entry& entry) {
  const envelope::Meta& meta = entry.reading.envelope.meta;
  if (meta.chain_id.empty() || !entry.reading.seq) return entry.is_json ? "malformed" : "not JSON";
  return text::format("chain {}, seq {}, from {}", text::excerpt(meta.chain_id), *entry.reading.seq,
                      meta.sender.empty() ? "?" : text::excerpt(meta.sender));
}

/// The errors' positions, then the warnings'.
std::vector<Position> positions_of(const Entry& entry, const Report& report) {
  std::vector<std::string> paths;
  for (const Violation& violation : report.errors) paths.push_back(violation.path);
  for (const Violation& violation : report.warnings) paths.push_back(violation.path);
  return envelope::locate(entry, paths);
}

json::Value report_json(const Entry& entry, const Report& report) {
  const std::vector<Position> positions = positions_of(entry, report);
  std::size_t next = 0;
  const auto listed = [&](const std::vector<Violation>& violations, Severity severity) {
    json::Array list;
    for (const Violation& one : violations) {
      list.emplace_back(violation_json(one, severity, positions[next++]));
    }
    return list;
  };
  json::Array patterns;
  for (const envelope::Pattern& pattern : report.patterns) {
    patterns.emplace_back(json::Object{{"pattern", pattern.name},
                                       {"description", pattern.description},
                                       {"confidence", pattern.confidence}});
  }
  return json::Object{{"schema", "babel-envelope-check/0.1"},
                      {"line", entry.position.line},
                      {"valid", report.valid()},
                      {"errors", listed(report.errors, Severity::must)},
                      {"warnings", listed(report.warnings, Severity::should)},
                      {"patterns", std::move(patterns)}};
}

Check check_of(const std::string& file, const Entry& entry, const Report& report) {
  Check check{text::format("line {}: {}", entry.position.line, entry_title(entry)),
              std::string(envelope_verdict(!report.valid(), !report.warnings.empty()))};
  const std::vector<Position> positions = positions_of(entry, report);
  const auto annotate = [&](Level level, const Violation& violation) {
    check.annotations.push_back({level, violation.rule,
                                 std::string(envelope::fires_when(violation.rule)),
                                 violation.message, file, positions[check.annotations.size()]});
  };
  for (const Violation& violation : report.errors) annotate(Level::error, violation);
  for (const Violation& violation : report.warnings) annotate(Level::warning, violation);
  for (const envelope::Pattern& pattern : report.patterns) {
    check.annotations.push_back({Level::note, pattern.name, pattern.description,
                                 pattern.description, file, entry.position});
  }
  return check;
}

}  // namespace

std::string_view envelope_verdict(bool fails, bool needs_review) {
  return fails ? "FAIL" : needs_review ? "REVIEW" : "PASS";
}

std::string painted_verdict(std::string_view verdict, const Style& style) {
  if (verdict == "PASS") return style.good(verdict);
  return verdict == "FAIL" ? style.bad(verdict) : style.caution(verdict);
}

json::Object violation_json(const Violation& violation, Severity severity, Position position) {
  return {{"rule", violation.rule},
          {"severity", name(severity)},
          {"message", violation.message},
          {"path", violation.path.empty() ? json::Value() : json::Value(violation.path)},
          {"line", position.line}};
}

std::string envelope_report_lines(const Report& report, const Style& style) {
  std::string out;
  for (const Violation& error : report.errors) {
    out += text::format("  {} {}  {}\n", style.bad("error"), error.rule,
                        text::printable(error.message));
  }
  for (const Violation& warning : report.warnings) {
    out += text::format("  {} {}  {}\n", style.caution("warning"), warning.rule,
                        text::printable(warning.message));
  }
  for (const envelope::Pattern& pattern : report.patterns) {
    out += text::format("  {} {}  {}\n", style.faint("pattern"), pattern.name, pattern.description);
  }
  return out;
}

std::string envelope_check_text(const CheckedLog& checked, const Style& style) {
  const Tally tally = tally_of(checked);
  std::string out =
      text::format("{}  {}: {}, {} invalid, {} with warnings\n",
                   painted_verdict(tally.verdict(), style), text::printable(checked.file),
                   text::count(checked.reports.size(), "envelope"), tally.invalid, tally.warned);
  for (std::size_t i = 0; i < checked.reports.size(); ++i) {
    const std::string lines = envelope_report_lines(checked.reports[i], style);
    if (lines.empty()) continue;
    const Entry& entry = checked.log.entries[i];
    out += text::format("\nline {}: {}\n{}", entry.position.line, entry_title(entry), lines);
  }
  return out;
}

json::Value envelope_check_json(const CheckedLog& checked) {
  json::Array results;
  for (std::size_t i = 0; i < checked.reports.size(); ++i) {
    results.push_back(report_json(checked.log.entries[i], checked.reports[i]));
  }
  if (checked.log.is_single) return std::move(results.front());
  return results;
}

std::vector<Section> envelope_check_sections(const CheckedLog& checked) {
  Section section{checked.file, std::string(tally_of(checked).verdict())};
  for (std::size_t i = 0; i < checked.reports.size(); ++i) {
    section.checks.push_back(check_of(checked.file, checked.log.entries[i], checked.reports[i]));
  }
  return {std::move(section)};
}

}  // namespace babelci::report
