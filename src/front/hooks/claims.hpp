#pragma once

#include "front/hooks/moments.hpp"

namespace babelci::hooks {

/// At a stop, sends the agent back once if it says that tests pass when their last run failed, or
/// that it is done when the guard's evidence has failed. The user is told each time.
void check_claims(const Occasion& occasion, Reply& reply);

}  // namespace babelci::hooks
