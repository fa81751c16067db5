#include <unordered_map>

#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "envelope/model/rules.hpp"
#include "envelope/report/audit.hpp"
#include "envelope/report/check.hpp"

namespace babelci::report {
namespace {

using claims::ChainAudit;
using claims::Risk;

/// Gathers a check's annotations, then finds their lines with one pass over each envelope.
class CheckWriter {
 public:
  CheckWriter(std::string name, const std::string& file)
      : check_{std::move(name), {}}, file_(file) {}

  void add(Annotation annotation, const envelope::Entry* entry, std::string path) {
    Wanted& wanted = wanted_[entry];
    wanted.paths.push_back(std::move(path));
    wanted.annotations.push_back(check_.annotations.size());
    fails_ = fails_ || annotation.level == Level::error;
    needs_review_ = needs_review_ || annotation.level == Level::warning;
    annotation.file = file_;
    check_.annotations.push_back(std::move(annotation));
  }

  Check finish() {
    for (const auto& [entry, wanted] : wanted_) {
      const std::vector<Position> positions = envelope::locate(*entry, wanted.paths);
      for (std::size_t i = 0; i < positions.size(); ++i) {
        check_.annotations[wanted.annotations[i]].position = positions[i];
      }
    }
    check_.status = envelope_verdict(fails_, needs_review_);
    return std::move(check_);
  }

 private:
  struct Wanted {
    std::vector<std::string> paths;
    std::vector<std::size_t> annotations;
  };

  Check check_;
  const std::string& file_;
  std::unordered_map<const envelope::Entry*, Wanted> wanted_;
  bool fails_ = false;
  bool needs_review_ = false;
};

Check faults_check(std::string name, const std::string& file,
                   const std::vector<claims::Fault>& faults) {
  CheckWriter writer(std::move(name), file);
  for (const auto& [entry, violation] : faults) {
    writer.add({Level::error, violation.rule, std::string(envelope::fires_when(violation.rule)),
                violation.message},
               entry, violation.path);
  }
  return writer.finish();
}

Level risk_level(Risk risk) {
  return risk == Risk::high ? Level::error : risk == Risk::medium ? Level::warning : Level::note;
}

Check claims_check(const std::string& file, const ChainAudit& chain) {
  CheckWriter writer("claims", file);
  for (const claims::AuditedClaim& claim : chain.claims) {
    for (const claims::Finding& finding : claim.findings.all) {
      const claims::Mention& at = claim.trail[finding.at];
      const claims::AuditRule& rule = claims::rule_of(finding.kind);
      const envelope::Entry* const entry = chain.hops[at.hop];
      const auto index = static_cast<std::size_t>(at.claim - entry->reading.envelope.claims.data());
      writer.add({risk_level(finding.risk), std::string(rule.id), std::string(rule.fires_when),
                  text::format("\"{}\" became \"{}\": {}",
                               text::excerpt(claim.trail[finding.from].claim->assertion),
                               text::excerpt(at.claim->assertion), finding.explanation)},
                 entry, json::item_path("$.confidence", index));
    }
  }
  if (chain.searches_cut_short > 0) {
    writer.add({Level::warning, "search-cut-short",
                "a claim had too many lookalikes to try them all", chain_summary(chain)},
               chain.hops.front(), "$");
  }
  return writer.finish();
}

}  // namespace

std::vector<Section> envelope_audit_sections(const std::string& file, Chains chains) {
  std::vector<Section> sections;
  for (const ChainAudit& chain : chains) {
    Section section{text::format("{}, {}", file, chain_title(chain)),
                    std::string(envelope_verdict(chain.fails(), chain.needs_review()))};
    section.checks.push_back(faults_check("structure", file, chain.structure_errors));
    if (!chain.hops.empty() || !chain.sequence_violations.empty()) {
      section.checks.push_back(faults_check("sequence", file, chain.sequence_violations));
    }
    if (!chain.hops.empty()) section.checks.push_back(claims_check(file, chain));
    sections.push_back(std::move(section));
  }
  return sections;
}

}  // namespace babelci::report
