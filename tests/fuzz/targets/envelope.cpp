#include "envelope/model/rules.hpp"
#include "envelope/report/audit.hpp"
#include "envelope/report/check.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

void require_checked(const envelope::Log& log) {
  report::CheckedLog checked{"chain.jsonl", log};
  for (const envelope::Entry& entry : log.entries) {
    checked.reports.push_back(envelope::check(entry.reading));
    if (!entry.reading.problems.empty()) {
      require(!checked.reports.back().valid(), "a malformed envelope is not valid");
      continue;
    }
    const json::Value written = envelope::to_json(entry.reading.envelope);
    require(envelope::to_json(required(envelope::read(written), "it reads back")) == written,
            "reading loses nothing");
  }
  require_printable(report::envelope_check_text(checked, {}));
  require_json(report::envelope_check_json(checked));
  require_ci_formats(report::envelope_check_sections(checked));
}

void require_audited(const envelope::Log& log, bool for_ci) {
  const std::vector<claims::ChainAudit> chains = claims::audit(log);
  std::size_t accounted = 0;
  for (const claims::ChainAudit& chain : chains) {
    accounted += chain.hops.size() + chain.structure_errors.size();
  }
  require(accounted >= log.entries.size(), "every entry is a hop or a fault");
  if (for_ci) return require_ci_formats(report::envelope_audit_sections("chain.jsonl", chains));
  require_printable(report::envelope_audit_text("chain.jsonl", chains, true, {}));
  require_json(report::envelope_audit_json(chains));
}

}  // namespace

void try_envelope(std::string_view bytes) {
  const Result<envelope::Log> log = envelope::read_log(bytes);
  if (refused(log)) return;
  if (bytes.size() % 4 != 0) return require_audited(*log, bytes.size() % 4 == 1);
  require_checked(*log);
  const Result<std::int64_t> next = envelope::next_seq(bytes, "c");
  require(refused(next) || *next >= 0, "the next seq is not negative");
}

}  // namespace babelci::fuzz
