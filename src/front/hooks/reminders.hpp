#pragma once

#include "front/hooks/moments.hpp"
#include "guard/store/call_guard.hpp"

/// Limits that the user states in passing, such as "please don't amend". They last for the session,
/// and lock nothing: a call is denied once, and passes if the agent insists.
namespace babelci::hooks {

/// Ends the reminders that the user's prompt lifts, and keeps those that it sets.
Status follow_reminders(const Occasion& occasion, std::string_view prompt);

/// Before a call is claimed: denies it, tells the user that it passes, or leaves `reply` alone.
void remind(const Occasion& occasion, const guard::Action& action, app::CallGuard& guard,
            Reply& reply);

}  // namespace babelci::hooks
