#include <map>

#include "core/text/text.hpp"
#include "handoff/report/verification.hpp"

namespace babelci::report {
namespace {

constexpr std::size_t layer_width = 23;
constexpr std::size_t most_of_one_code = 10;

std::string layer_line(const LayerReport& report, const Style& style) {
  const std::string status = report.status == LayerStatus::verified ? style.good("verified")
                             : report.status == LayerStatus::failed
                                 ? style.bad("FAILED")
                                 : style.caution("not established");
  return text::format("  {} {}{}{}\n", dotted(info(report.layer).name, layer_width), status,
                      report.detail.empty() ? "" : "   ", text::excerpt(report.detail, 200));
}

std::string labelled(std::string_view label, const json::Value& value) {
  constexpr std::size_t longest = 300;
  constexpr std::size_t most_items = 20;
  const json::Array& items = value.items();
  if (items.empty())
    return text::format("    {}: {}\n", label, text::excerpt(shown(value), longest));
  std::string out = text::format("    {}:\n", label);
  for (std::size_t i = 0; i < std::min(items.size(), most_items); ++i) {
    out += text::format("      - {}\n", text::excerpt(shown(items[i]), longest));
  }
  if (items.size() > most_items)
    out += text::format("      and {} more\n", items.size() - most_items);
  return out;
}

std::string finding_text(const Finding& finding, const Style& style) {
  const CodeInfo& code = info(finding.code);
  std::string out =
      "\n  " + (code.severity == Severity::fail ? style.bad(code.name)
                                                : style.caution(code.name) + " (note)");
  if (finding.position.line != 0)
    out += style.faint(text::format("  line {}", finding.position.line));
  out += "\n" + text::wrap(text::printable(finding.detail), "    ") + text::wrap(code.cure, "    ");
  if (finding.expected) out += labelled("expected", *finding.expected);
  if (finding.received) out += labelled("received", *finding.received);
  if (finding.received_statement) out += labelled("now reads", *finding.received_statement);
  return out;
}

std::string findings_text(const LayerReport& report, Detail detail, const Style& style) {
  std::string out;
  std::map<Code, std::size_t> counts;
  for (const Finding& finding : report.findings) {
    const bool wanted =
        detail == Detail::verbose || (info(finding.code).severity == Severity::fail &&
                                      ++counts[finding.code] <= most_of_one_code);
    if (wanted) out += finding_text(finding, style);
  }
  for (const auto& [code, count] : counts) {
    if (count <= most_of_one_code) continue;
    out += text::format("\n  and {} more {}; -v lists them all\n", count - most_of_one_code,
                        info(code).name);
  }
  return out;
}

std::string heading(const Verified& verified, const Style& style) {
  return text::format("{}  {}\n", paint_verdict(verified.verdict(), style),
                      text::printable(verified.title()));
}

std::string caveat(const Verified& verified, const Style& style) {
  if (verified.had_expectation || verified.result->layers.size() == 1) return "";
  return "\n  " +
         style.faint(
             "No expectation was given, so a lost rule would go unseen. Add --expect FILE.") +
         "\n";
}

}  // namespace

std::string paint_verdict(std::string_view verdict, const Style& style) {
  if (verdict == "PASS" || verdict == "SAFE" || verdict == "ACCEPTED") return style.good(verdict);
  return verdict == "REVIEW" || verdict == "NOTE" ? style.caution(verdict) : style.bad(verdict);
}

std::string shown(const json::Value& value) {
  if (value.is_null()) return "(absent)";
  return value.string() != nullptr ? *value.string() : json::compact(value);
}

std::string dotted(std::string_view name, std::size_t width) {
  std::string out = std::string(name) + ' ';
  out.resize(std::max(width, out.size() + 1), '.');
  return out;
}

std::string verification_text(const Verified& verified, Detail detail, const Style& style) {
  std::string out = heading(verified, style);
  if (!verified.result) return out;
  const Verification& result = *verified.result;
  for (const LayerReport& report : result.layers) out += layer_line(report, style);
  if (result.layers.size() == 1)
    out += "  The other seven layers need a sound structure, and did not run.\n";
  for (const LayerReport& report : result.layers) out += findings_text(report, detail, style);
  if (detail == Detail::verbose && result.world_digest) {
    out += text::format("\n  world digest: {}\n", *result.world_digest);
  }
  return out + caveat(verified, style);
}

std::string explanation_text(const Verified& verified, const Style& style) {
  std::string out = heading(verified, style);
  const auto paragraph = [](std::string_view label, std::string_view words) {
    return text::wrap(words, std::string(18, ' ')).replace(4, label.size(), label);
  };
  const std::vector<LayerReport>& reports = verified.result->layers;
  for (const LayerInfo& layer : layers()) {
    const auto index = static_cast<std::size_t>(layer.layer);
    out += "\n" + (index < reports.size()
                       ? layer_line(reports[index], style)
                       : text::format("  {} did not run\n", dotted(layer.name, layer_width)));
    out += paragraph("establishes:", layer.establishes) +
           paragraph("cannot show:", layer.cannot_establish);
    if (index < reports.size()) out += findings_text(reports[index], Detail::verbose, style);
  }
  return out + caveat(verified, style);
}

}  // namespace babelci::report
