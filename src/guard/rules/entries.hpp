#pragma once

#include <string>

#include "guard/rules/decision.hpp"
#include "guard/rules/records.hpp"

/// The events that can be added to the journal.
namespace babelci::guard::entry {

Entry authorized(const Authorized& contract);
Entry ended();
Entry evidence(const EvidenceResult& result);
Entry approved(const Approval& approval);
Entry claimed(const Claim& claim, const Claimant& claimant = {});
Entry finished(const std::string& action, Outcome outcome);
/// `by` is whose word settles it: "owner" or "probe".
Entry reconciled(const std::string& action, Outcome outcome, std::string_view by);
/// A command that `guard run` started, and that may run again.
Entry ran(const std::string& summary, Outcome outcome);
Entry denied(const Decision& decision);

}  // namespace babelci::guard::entry
