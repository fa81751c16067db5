#include "guard/rules/decision.hpp"

#include <algorithm>

namespace babelci::guard {

std::string_view name_of(Verdict verdict) {
  constexpr std::string_view names[] = {"ALLOW", "REVALIDATION_REQUIRED", "BLOCK"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string_view name_of(Cause cause) {
  constexpr std::string_view names[] = {"forbidden",       "not-listed", "unauthorized", "repeat",
                                        "unreadable",      "evidence",   "assumption",   "approval",
                                        "unknown-outcome", "unsaved",    "warning"};
  return names[static_cast<std::size_t>(cause)];
}

bool Decision::needs_only_approval() const {
  return verdict == Verdict::revalidation_required &&
         std::all_of(reasons.begin(), reasons.end(), [](const Reason& reason) {
           return reason.cause == Cause::approval || reason.cause == Cause::unsaved;
         });
}

}  // namespace babelci::guard
