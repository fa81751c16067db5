#pragma once

#include "front/hooks/moments.hpp"

/// Tells the user's prompts from those that an agent, a timer or a hook wrote.
namespace babelci::hooks {

/// Empty when none of the event's prompt is the user's.
std::optional<Prompt> users_prompt(const Occasion& occasion);

/// Notes a prompt that the agent hands to a tool, such as a timer, which may send it back later.
Status note_agents_prompt(const Occasion& occasion, std::string_view prompt);

}  // namespace babelci::hooks
