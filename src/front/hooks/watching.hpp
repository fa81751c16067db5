#pragma once

#include "front/hooks/moments.hpp"

/// Rules that the agent broke where the guard could not see, as with a script.
namespace babelci::hooks {

/// How the reason starts when a stop is blocked for them alone.
inline constexpr std::string_view breach_opening =
    "babelci: files that the project's rules protect have changed during your turn.";

/// At a start or a user's prompt. What changed since a stop was not the agent's doing, but a turn
/// that was cut short is still looked at.
void watch_files(const Occasion& occasion, Moment moment, Reply& reply);

/// At a stop: sends the agent back once for each breach, or else tells the user.
void look_for_breaches(const Occasion& occasion, Reply& reply);

}  // namespace babelci::hooks
