#pragma once

#include "front/hooks/moments.hpp"

namespace babelci::hooks {

/// How the reason starts when a claim sends the agent back. Some hosts send that as a prompt.
inline constexpr std::string_view claim_opening = "babelci: your last message is contradicted.";

/// At a stop, sends the agent back once if it says that tests pass when their last run failed, or
/// that it is done when the guard's evidence has failed. The user is told each time.
void check_claims(const Occasion& occasion, Reply& reply);

}  // namespace babelci::hooks
