#include <algorithm>
#include <map>

#include "core/text/text.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::report {
namespace {

using transcript::Code;
using transcript::Finding;

constexpr std::size_t findings_shown = 5;
constexpr std::size_t longest_quotation = 260;

std::string grouped(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string counted(std::size_t number, std::string_view noun) {
  return text::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

struct Located {
  const AuditedSession* session;
  const Finding* finding;
  std::size_t repeats = 0;  ///< Of the same text in other places.
};

class AuditText {
 public:
  AuditText(const SessionAudits& audits, AuditDetail detail, const Style& style)
      : audits_(audits), shows_all_(detail == AuditDetail::everything), style_(style) {
    for (const AuditedSession& session : audits.sessions) {
      for (const Finding& finding : session.audit.findings)
        findings_[finding.code].push_back({&session, &finding});
    }
  }

  std::string render() {
    add_totals();
    add_scores();
    for (const transcript::CodeInfo& code : transcript::codes()) add_findings(code);
    add_unchecked();
    add_ending();
    return std::move(out_);
  }

 private:
  std::size_t sum(std::size_t transcript::Tally::*field) const {
    std::size_t total = 0;
    for (const AuditedSession& session : audits_.sessions) total += session.audit.tally.*field;
    return total;
  }

  std::size_t found(Code code) const {
    return findings_.contains(code) ? findings_.at(code).size() : 0;
  }

  std::string place_of(const AuditedSession& session, std::size_t line) const {
    std::string_view file = session.file;
    const bool is_at_home = audits_.home.size() > 1 && file.starts_with(audits_.home + "/");
    if (is_at_home) file.remove_prefix(audits_.home.size());
    return text::format("{}{}{}:{}", session.day.empty() ? "" : session.day + "  ",
                        is_at_home ? "~" : "", text::printable(file), line);
  }

  void add_totals() {
    std::vector<std::string_view> hosts;
    for (const transcript::Format* const format : transcript::formats()) {
      const auto is_its = [&](const AuditedSession& session) { return session.format == format; };
      if (std::any_of(audits_.sessions.begin(), audits_.sessions.end(), is_its))
        hosts.push_back(format->title);
    }
    out_ += text::format(
        "{} ({}): {}, {}, {}\n\n", style_.strong(counted(audits_.sessions.size(), "session")),
        text::join(hosts, ", "), counted(sum(&transcript::Tally::prompts), "prompt"),
        counted(sum(&transcript::Tally::calls), "tool call"),
        counted(sum(&transcript::Tally::compactions), "compaction"));
  }

  void add_score(std::string_view label, std::size_t bad, std::size_t checked,
                 std::string_view otherwise) {
    const std::string score = text::format("{} of {}", grouped(bad), grouped(checked));
    out_ += text::format("  {:<44}{}\n", label,
                         checked == 0 ? style_.faint(otherwise)
                         : bad == 0   ? style_.good(score)
                                      : style_.bad(score));
  }

  void add_scores() {
    std::size_t compacted = 0;
    std::size_t given_back = 0;
    for (const AuditedSession& session : audits_.sessions) {
      for (const transcript::Instruction& one : session.audit.instructions) {
        if (one.lost_at != 0 || (one.met_compaction && one.fate != transcript::Fate::unchecked))
          ++compacted;
        if (one.was_given_back) ++given_back;
      }
    }
    add_score("Your instructions lost in a compaction", found(Code::instruction_lost), compacted,
              "none to check");
    if (given_back != 0)
      out_ += text::format("  {:<44}{}\n", "Others that the hooks gave back",
                           style_.good(grouped(given_back)));
    add_score("Statements that a summary made up",
              found(Code::approval_unsupported) + found(Code::quote_unsupported) +
                  found(Code::reference_unsupported),
              sum(&transcript::Tally::assertions), "none to check");
    add_score("\"Tests pass\" after a run that failed", found(Code::tests_contradicted),
              sum(&transcript::Tally::test_claims), "none to check");
    if (const std::size_t hidden = sum(&transcript::Tally::hidden_failures); hidden != 0) {
      out_ += text::format("  {:<44}{} of {}\n", "Failing test runs that still exited 0",
                           grouped(hidden), grouped(sum(&transcript::Tally::failed_runs)));
    }
    if (const std::size_t judged = sum(&transcript::Tally::calls_judged); judged != 0) {
      add_score("Calls that the rulebook forbids", found(Code::rule_broken), judged, "");
    }
  }

  /// The firmest instructions first, and each text once.
  std::vector<Located> ranked(Code code) const {
    std::vector<Located> all = findings_.at(code);
    std::stable_sort(all.begin(), all.end(), [](const Located& a, const Located& b) {
      return a.finding->firmness > b.finding->firmness;
    });
    if (shows_all_ || code == Code::tests_contradicted) return all;
    std::vector<Located> distinct;
    std::map<std::string_view, std::size_t> index_of;
    for (const Located& one : all) {
      const auto [known, is_new] = index_of.try_emplace(one.finding->text, distinct.size());
      if (is_new) distinct.push_back(one);
      if (!is_new) ++distinct[known->second].repeats;
    }
    return distinct;
  }

  void add_findings(const transcript::CodeInfo& code) {
    if (found(code.code) == 0) return;
    out_ += text::format("\n{}  {}\n", style_.strong(code.headline), style_.faint(code.name));
    std::vector<Located> shown = ranked(code.code);
    if (!shows_all_) shown.resize(std::min(shown.size(), findings_shown));
    std::size_t left = found(code.code);
    for (const Located& one : shown) {
      const Finding& finding = *one.finding;
      std::string place =
          place_of(*one.session,
                   finding.code == Code::instruction_lost ? finding.evidence_line : finding.line);
      if (one.repeats != 0) place += text::format(", and {} more like it", one.repeats);
      out_ += "\n" + finding_text(finding, place, style_);
      left -= 1 + one.repeats;
    }
    if (left != 0) out_ += text::format("\n  And {} more, which --verbose shows.\n", grouped(left));
  }

  void add_unchecked() {
    std::map<transcript::Doubt, std::vector<std::string>> places;
    for (const AuditedSession& session : audits_.sessions) {
      for (const transcript::Unchecked& one : session.audit.unchecked)
        places[one.doubt].push_back(place_of(session, one.line));
    }
    if (places.empty() && audits_.unread.empty()) return;
    out_ += text::format("\n{}\n", style_.strong("Not checked"));
    for (const auto& [doubt, where] : places) {
      out_ +=
          text::format("  {} {}\n", text::count(where.size(), info(doubt).one, info(doubt).many),
                       info(doubt).tally);
      if (!shows_all_) continue;
      for (const std::string& place : where) out_ += text::format("    {}\n", style_.faint(place));
    }
    if (!audits_.unread.empty())
      out_ += text::format("  {} that could not be read\n", counted(audits_.unread.size(), "file"));
  }

  void add_ending() {
    if (!audits_.needs_review()) {
      out_ += text::format("\n{}  Nothing that could be checked was wrong.\n", style_.good("PASS"));
      return;
    }
    std::size_t total = 0;
    for (const auto& [code, findings] : findings_) total += findings.size();
    out_ += text::format(
        "\n{}  {}. To have hooks catch {} as the agent works, run: {}\n", style_.caution("REVIEW"),
        counted(total, "finding"), total == 1 ? "this" : "these",
        style_.strong(audits_.is_of_every_project ? "babelci setup --user" : "babelci setup"));
  }

  const SessionAudits& audits_;
  bool shows_all_;
  const Style& style_;
  std::map<Code, std::vector<Located>> findings_;
  std::string out_;
};

}  // namespace

std::string finding_text(const Finding& finding, std::string_view place, const Style& style) {
  const std::string_view mark = finding.code == Code::rule_broken ? "`" : "\"";
  const std::string quotation =
      text::format("{0}: {1}{2}{1}", info(finding.code).speaker, mark,
                   text::excerpt(quotable(finding.text), longest_quotation));
  std::string out;
  const std::string wrapped = text::wrap(quotation, "");
  for (const std::string_view line : text::split(text::trim(wrapped), '\n'))
    out += text::format("  {}\n", style.caution(line));
  out += text::wrap(text::excerpt(quotable(finding.evidence), longest_quotation), "  ");
  return place.empty() ? out : out + text::format("  {}\n", style.faint(place));
}

std::string sessions_text(const SessionAudits& audits, AuditDetail detail, const Style& style) {
  return AuditText(audits, detail, style).render();
}

}  // namespace babelci::report
