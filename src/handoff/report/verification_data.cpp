#include "core/text/text.hpp"
#include "handoff/report/verification.hpp"

namespace babelci::report {
namespace {

json::Object finding_json(const Finding& finding) {
  const CodeInfo& code = info(finding.code);
  json::Object out{{"code", code.name},
                   {"severity", code.severity == Severity::fail ? "fail" : "note"},
                   {"detail", finding.detail},
                   {"hint", code.cure}};
  if (finding.expected) out.append("expected", *finding.expected);
  if (finding.received) out.append("received", *finding.received);
  if (finding.received_statement) out.append("received_statement", *finding.received_statement);
  if (!finding.where.empty()) out.append("where", finding.where);
  if (finding.position.line != 0) {
    out.append("line", finding.position.line);
    out.append("column", finding.position.column);
  }
  return out;
}

void add_result(json::Object& out, const Verification& result) {
  json::Array layer_list;
  json::Array all_findings;
  for (const LayerReport& report : result.layers) {
    json::Array findings;
    for (const Finding& finding : report.findings) {
      findings.emplace_back(finding_json(finding));
      all_findings.emplace_back(findings.back()).object()->append("layer", info(report.layer).name);
    }
    json::Object layer{{"layer", info(report.layer).name},
                       {"status", name_of(report.status)},
                       {"detail", report.detail}};
    layer.append("findings", std::move(findings));
    layer_list.emplace_back(std::move(layer));
  }
  json::Array encodings;
  for (const Authority& reading : result.encodings) {
    encodings.emplace_back(json::Object{{"authority_id", reading.authority_id},
                                        {"encoding", reading.encoding},
                                        {"world_digest", reading.world_digest}});
  }
  out.append("handoff_id", result.handoff_id);
  out.append("task_id", result.task_id);
  out.append("layers", std::move(layer_list));
  out.append("findings", std::move(all_findings));
  out.append("computed",
             json::Object{{"world_digest", result.world_digest}, {"encodings", encodings}});
}

std::string one_line(const Finding& finding) {
  std::string message = finding.detail;
  if (finding.received_statement) {
    message += text::format(" It now reads: \"{}\"", *finding.received_statement);
  } else if (finding.received && !finding.received->is_null()) {
    if (finding.expected)
      message += text::format(" Expected {}.", text::excerpt(shown(*finding.expected), 300));
    message += text::format(" Received {}.", text::excerpt(shown(*finding.received), 1000));
  }
  return message.append(" ").append(info(finding.code).cure);
}

}  // namespace

std::string_view Verified::verdict() const {
  return !result ? "ERROR" : result->passed() ? "PASS" : "FAIL";
}

std::string Verified::title() const { return line ? text::format("{}:{}", source, *line) : source; }

json::Value verification_json(const Verified& verified) {
  json::Object out{
      {"schema", "babel-verify/0.1"},
      {"source", verified.from_standard_input ? json::Value() : json::Value(verified.source)},
      {"verdict", verified.verdict()}};
  if (verified.line) out.append("line", *verified.line);
  if (verified.result) {
    add_result(out, *verified.result);
  } else {
    out.append("error", describe(verified.result.error()));
  }
  return out;
}

json::Value explanation_json(const Verified& verified) {
  json::Value out = verification_json(verified);
  auto layer = layers().begin();
  for (json::Value& entry : *out.object()->find("layers")->array()) {
    entry.object()->append("establishes", layer->establishes);
    entry.object()->append("cannot_establish", layer->cannot_establish);
    ++layer;
  }
  return out;
}

Section verification_section(const Verified& verified) {
  Section section{verified.title(), std::string(verified.verdict())};
  const std::string file = verified.from_standard_input ? "" : verified.source;
  if (!verified.result) {
    const Error& error = verified.result.error();
    section.checks.push_back({"input",
                              "could not be checked",
                              false,
                              {{Level::error, "COULD_NOT_CHECK", "The document could not be read.",
                                error.message + ". " + error.hint, file, error.position}}});
    return section;
  }
  for (const LayerReport& report : verified.result->layers) {
    Check check{std::string(info(report.layer).name),
                text::format("{}{}{}", name_of(report.status), report.detail.empty() ? "" : ": ",
                             report.detail),
                report.status == LayerStatus::not_established};
    for (const Finding& finding : report.findings) {
      const CodeInfo& code = info(finding.code);
      // A note on every run would teach people to ignore annotations. The status carries it.
      if (code.severity == Severity::note) continue;
      check.annotations.push_back(
          {Level::error, std::string(code.name), std::string(code.meaning), one_line(finding), file,
           finding.position.line != 0 ? finding.position : Position{verified.line.value_or(1), 0},
           std::string(code.cure)});
    }
    section.checks.push_back(std::move(check));
  }
  return section;
}

}  // namespace babelci::report
