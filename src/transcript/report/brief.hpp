#pragma once

#include <optional>
#include <string>

#include "transcript/audit/handover.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::report {

struct SessionBrief {
  std::string markdown;
  std::size_t omitted = 0;  ///< Lines that were left out to fit.
};

/// A session as Markdown for another agent. Past the budget, in code points, the summary is cut
/// first and the user's instructions last.
SessionBrief session_brief(const AuditedSession& session, const transcript::Handover& handover,
                           const transcript::TestLedger::State& tests,
                           std::optional<std::size_t> budget);

}  // namespace babelci::report
