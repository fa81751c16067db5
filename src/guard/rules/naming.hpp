#pragma once

#include "guard/rules/decision.hpp"
#include "guard/rules/matching.hpp"

/// From a hit to what a decision says of it.
namespace babelci::guard {

/// What the call does there, as the subject of a sentence: "Reading .env", "`git push -f`".
std::string name_of(const Hit& hit, const Rule& rule, const Subject& subject);

/// What to save for a hit of a rule whose effect is `save`. The call starts in `folder`.
Save save_for(const Hit& hit, const Rule& rule, const Subject& subject, const std::string& folder);

}  // namespace babelci::guard
