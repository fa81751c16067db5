#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "envelope/claims/findings.hpp"
#include "envelope/claims/follow.hpp"
#include "envelope/model/log.hpp"

/// The audit of a log: every chain's order, and what became of each of its claims.
namespace babelci::claims {

/// A fault in an envelope's shape or in its place in the chain.
struct Fault {
  const envelope::Entry* entry;
  envelope::Violation violation;
};

struct AuditedClaim {
  Trail trail;
  Findings findings;
};

struct ChainAudit {
  /// None for the entries that name no chain.
  std::optional<std::string> chain_id{};
  /// The well-formed envelopes, by `seq`.
  std::vector<const envelope::Entry*> hops{};
  std::vector<Fault> structure_errors{};
  std::vector<Fault> sequence_violations{};
  std::vector<AuditedClaim> claims{};
  std::size_t searches_cut_short = 0;
  Risk risk = Risk::none;

  const envelope::Meta& meta(const Mention& mention) const {
    return hops[mention.hop]->reading.envelope.meta;
  }
  bool fails() const {
    return risk == Risk::high || !structure_errors.empty() || !sequence_violations.empty();
  }
  bool needs_review() const { return risk == Risk::medium || searches_cut_short > 0; }
};

/// Chains in the order of first appearance. The log must outlive the result.
std::vector<ChainAudit> audit(const envelope::Log& log, Trusted trusted = {});

}  // namespace babelci::claims
