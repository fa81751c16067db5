#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/report/ci.hpp"
#include "core/report/style.hpp"
#include "envelope/claims/audit.hpp"

namespace babelci::report {

using Chains = std::span<const claims::ChainAudit>;

/// Draws the path of each claim that has a finding or an accepted source, or of every claim.
std::string envelope_audit_text(const std::string& file, Chains chains, bool every_claim,
                                const Style& style);
json::Value envelope_audit_json(Chains chains);
std::vector<Section> envelope_audit_sections(const std::string& file, Chains chains);

/// One line on what was and was not followed.
std::string chain_summary(const claims::ChainAudit& chain);
std::string chain_title(const claims::ChainAudit& chain);

}  // namespace babelci::report
