#include <cmath>

#include "envelope/claims/compare.hpp"
#include "envelope/report/audit.hpp"
#include "envelope/report/check.hpp"

namespace babelci::report {
namespace {

using claims::AuditedClaim;
using claims::ChainAudit;
using claims::Mention;

json::Value link_json(const ChainAudit& chain, const claims::Trail& trail, const Mention& mention) {
  constexpr std::string_view methods[] = {"id", "same-terms", "shared-terms"};
  if (!mention.link) return {};
  const Mention& earlier = trail[mention.link->to];
  json::Object link{{"method", methods[static_cast<std::size_t>(mention.link->method)]},
                    {"seq", chain.meta(earlier).seq},
                    {"step", mention.link->to}};
  if (mention.link->method == claims::Link::Method::shared_terms) {
    link.append("terms", claims::shared_terms(earlier.wording, mention.wording));
    link.append("similarity", std::round(mention.link->similarity * 100) / 100);
  }
  return link;
}

json::Array steps_json(const ChainAudit& chain, const AuditedClaim& claim, std::size_t first,
                       std::size_t end) {
  const claims::Trail& trail = claim.trail;
  json::Array steps;
  for (std::size_t i = first; i < end; ++i) {
    const Mention& mention = trail[i];
    steps.emplace_back(json::Object{{"seq", chain.meta(mention).seq},
                                    {"sender", chain.meta(mention).sender},
                                    {"assertion", mention.claim->assertion},
                                    {"score", mention.claim->score},
                                    {"basis", name(mention.claim->basis)},
                                    {"link", link_json(chain, trail, mention)}});
    if (!mention.claim->source) continue;
    steps.back().object()->append("source", *mention.claim->source);
    steps.back().object()->append("accepted", claim.findings.accepts(i));
  }
  return steps;
}

json::Object audit_finding_json(const ChainAudit& chain, const AuditedClaim& claim,
                                const claims::Finding& finding) {
  const Mention& from = claim.trail[finding.from];
  const Mention& at = claim.trail[finding.at];
  json::Object out{{"seq", chain.meta(at).seq},
                   {"sender", chain.meta(at).sender},
                   {"claim", static_cast<std::size_t>(&claim - chain.claims.data())},
                   {"explanation", finding.explanation}};
  if (finding.is_drift()) {
    out.append("assertion_pattern", from.claim->assertion);
    out.append("steps",
               steps_json(chain, claim, finding.from, claim.findings.next_accepted(finding.from)));
    out.append("drift", finding.drift);
    out.append("direction", finding.drift > 0 ? "INFLATING" : "DEFLATING");
    out.append("poisoning_risk", name(finding.risk));
    return out;
  }
  out.append("assertion", at.claim->assertion);
  out.append("from_seq", chain.meta(from).seq);
  out.append("risk", name(finding.risk));
  if (finding.kind == claims::Finding::Kind::basis_shift) {
    out.append("from_basis", name(from.claim->basis));
    out.append("to_basis", name(at.claim->basis));
  } else {
    out.append("kind", claims::rule_of(finding.kind).id);
  }
  return out;
}

json::Array faults_json(const std::vector<claims::Fault>& faults) {
  json::Array list;
  for (const claims::Fault& fault : faults) {
    json::Object out =
        violation_json(fault.violation, envelope::Severity::must, fault.entry->position);
    out.append("seq", fault.entry->reading.seq);
    list.emplace_back(std::move(out));
  }
  return list;
}

json::Value chain_json(const ChainAudit& chain) {
  json::Array drifts;
  json::Array shifts;
  json::Array changes;
  json::Array paths;
  for (const AuditedClaim& claim : chain.claims) {
    json::Object path{{"risk", name(claim.findings.risk)}};
    path.append("steps", steps_json(chain, claim, 0, claim.trail.size()));
    paths.emplace_back(std::move(path));
    for (const claims::Finding& finding : claim.findings.all) {
      const bool is_shift = finding.kind == claims::Finding::Kind::basis_shift;
      json::Array& list = finding.is_drift() ? drifts : is_shift ? shifts : changes;
      list.emplace_back(audit_finding_json(chain, claim, finding));
    }
  }
  json::Object out{{"schema", "babel-envelope-audit/0.1"},
                   {"chain_id", chain.chain_id},
                   {"length", chain.hops.size()},
                   {"verdict", envelope_verdict(chain.fails(), chain.needs_review())},
                   {"overall_poisoning_risk", name(chain.risk)},
                   {"summary", chain_summary(chain)},
                   {"searches_cut_short", chain.searches_cut_short}};
  out.append("structure_errors", faults_json(chain.structure_errors));
  out.append("sequence_violations", faults_json(chain.sequence_violations));
  out.append("confidence_drifts", std::move(drifts));
  out.append("basis_shifts", std::move(shifts));
  out.append("claim_changes", std::move(changes));
  out.append("claims", std::move(paths));
  return out;
}

}  // namespace

json::Value envelope_audit_json(Chains chains) {
  json::Array list;
  for (const ChainAudit& chain : chains) list.push_back(chain_json(chain));
  return list;
}

}  // namespace babelci::report
