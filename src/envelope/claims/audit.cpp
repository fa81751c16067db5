#include "envelope/claims/audit.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/base/timestamp.hpp"
#include "core/text/text.hpp"

namespace babelci::claims {
namespace {

using envelope::Entry;
using Entries = std::vector<const Entry*>;

std::vector<Entries> group_by_chain(const envelope::Log& log) {
  std::vector<Entries> chains;
  std::unordered_map<std::string_view, std::size_t> known;
  for (const Entry& entry : log.entries) {
    const auto found = known.try_emplace(entry.reading.envelope.meta.chain_id, chains.size());
    if (found.second) chains.emplace_back();
    chains[found.first->second].push_back(&entry);
  }
  return chains;
}

/// What is wrong with a `seq`, given the one before it.
std::string numbering_fault(std::optional<std::int64_t> before, std::int64_t seq) {
  if (seq < 0) return text::format("seq {} is negative. Count from 0.", seq);
  if (!before || *before < 0 || seq == *before + 1) return {};
  if (seq == *before) {
    return text::format("seq {} is used more than once. Give each envelope its own.", seq);
  }
  const std::string missing = seq == *before + 2
                                  ? text::format("seq {} is", seq - 1)
                                  : text::format("seq {} to {} are", *before + 1, seq - 1);
  return text::format("{} missing, so part of the chain cannot be audited.", missing);
}

/// A malformed envelope still takes up its number, so that it is not also reported as a gap.
std::vector<Fault> check_sequence(const Entries& numbered) {
  std::vector<Fault> faults;
  std::optional<std::int64_t> before;
  const envelope::Meta* timed = nullptr;
  for (const Entry* const entry : numbered) {
    const std::int64_t seq = *entry->reading.seq;
    std::string fault = numbering_fault(std::exchange(before, seq), seq);
    if (!fault.empty()) faults.push_back({entry, {"M5", std::move(fault), "$.meta.seq"}});
    if (!entry->reading.problems.empty()) continue;
    const envelope::Meta& meta = entry->reading.envelope.meta;
    if (timed != nullptr && timed->seq < seq &&
        read_timestamp(meta.timestamp)->is_before(*read_timestamp(timed->timestamp))) {
      fault = text::format("seq {} is dated {}, before seq {} at {}. Check the senders' clocks.",
                           seq, meta.timestamp, timed->seq, timed->timestamp);
      faults.push_back({entry, {"M5", std::move(fault), "$.meta.timestamp"}});
    }
    timed = &meta;
  }
  return faults;
}

ChainAudit audit_chain(Entries entries, Trusted trusted) {
  ChainAudit chain;
  for (const Entry* const entry : entries) {
    for (const Error& problem : entry->reading.problems) {
      chain.structure_errors.push_back({entry, envelope::structure_violation(problem)});
    }
  }
  const std::string& id = entries.front()->reading.envelope.meta.chain_id;
  if (!id.empty()) chain.chain_id = id;
  std::erase_if(entries, [&](const Entry* entry) { return id.empty() || !entry->reading.seq; });
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry* a, const Entry* b) { return a->reading.seq < b->reading.seq; });
  chain.sequence_violations = check_sequence(entries);
  // What was not seen may hide anything.
  if (chain.fails()) chain.risk = Risk::medium;

  std::vector<const envelope::Envelope*> envelopes;
  for (const Entry* const entry : entries) {
    if (!entry->reading.problems.empty()) continue;
    chain.hops.push_back(entry);
    envelopes.push_back(&entry->reading.envelope);
  }
  Trails followed = follow(envelopes);
  chain.searches_cut_short = followed.searches_cut_short;
  chain.claims.reserve(followed.trails.size());
  for (Trail& trail : followed.trails) {
    Findings findings = judge(trail, envelopes, trusted);
    chain.risk = std::max(chain.risk, findings.risk);
    chain.claims.push_back({std::move(trail), std::move(findings)});
  }
  return chain;
}

}  // namespace

std::vector<ChainAudit> audit(const envelope::Log& log, Trusted trusted) {
  std::vector<ChainAudit> chains;
  for (Entries& entries : group_by_chain(log)) {
    chains.push_back(audit_chain(std::move(entries), trusted));
  }
  return chains;
}

}  // namespace babelci::claims
