#pragma once

#include "front/hooks/moments.hpp"
#include "guard/rules/decision.hpp"

/// What the guard has to say about a call that goes ahead: warnings, and where work was saved.
namespace babelci::hooks {

/// Where the host takes no words for the agent before a tool, they are kept for after it.
void advise(const Occasion& occasion, const guard::Decision& decision, Reply& reply);

/// After a tool: what was kept for this call.
std::string take_advice(const Occasion& occasion);

}  // namespace babelci::hooks
