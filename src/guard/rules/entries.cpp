#include "guard/rules/entries.hpp"

namespace babelci::guard::entry {

using json::Object;

Entry authorized(const Authorized& contract) {
  Object assumptions;
  for (const auto& [id, files] : contract.assumptions) assumptions.append(id, files);
  return {EventKind::authorized, Object{{"digest", contract.digest},
                                        {"assumptions", std::move(assumptions)},
                                        {"text", contract.text}}};
}

Entry ended() { return {EventKind::ended, Object()}; }

Entry evidence(const EvidenceResult& result) {
  return {EventKind::evidence, Object{{"id", result.id},
                                      {"passed", result.passed},
                                      {"definition", result.definition},
                                      {"files", result.files},
                                      {"worktree", result.worktree}}};
}

Entry approved(const Approval& approval) {
  return {EventKind::approved, Object{{"rule", approval.rule},
                                      {"action", approval.action},
                                      {"contract", approval.contract},
                                      {"expires", approval.expires}}};
}

Entry claimed(const Claim& claim, const Claimant& claimant) {
  Object data{{"action", claim.action},     {"rule", claim.rule},
              {"summary", claim.summary},   {"once", claim.once},
              {"approval", claim.approval}, {"decides_exit", claim.decides_exit}};
  if (!claimant.call.empty()) data.append("call", claimant.call);
  if (!claimant.folder.empty()) data.append("folder", claimant.folder);
  if (!claimant.token.empty()) data.append("token", claimant.token);
  if (!claimant.ticket.empty()) data.append("ticket", claimant.ticket);
  return {EventKind::claimed, std::move(data)};
}

Entry finished(const std::string& action, Outcome outcome) {
  return {EventKind::finished, Object{{"action", action}, {"outcome", name_of(outcome)}}};
}

Entry reconciled(const std::string& action, Outcome outcome, std::string_view by) {
  return {EventKind::reconciled,
          Object{{"action", action}, {"outcome", name_of(outcome)}, {"by", by}}};
}

Entry ran(const std::string& summary, Outcome outcome) {
  return {EventKind::ran, Object{{"summary", summary}, {"outcome", name_of(outcome)}}};
}

Entry denied(const Decision& decision) {
  return {EventKind::denied, Object{{"decision", name_of(decision.verdict)},
                                    {"rule", decision.rules.front()},
                                    {"summary", decision.summary}}};
}

}  // namespace babelci::guard::entry
