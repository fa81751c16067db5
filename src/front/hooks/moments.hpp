#pragma once

#include "front/hooks/session.hpp"
#include "front/hosts/host.hpp"

/// What babelci does at each moment of a session, whichever the host.
namespace babelci::hooks {

struct Occasion {
  const Host& host;
  const Event& event;
  const os::Project& project;

  SessionStore store() const { return {project, host, event.session()}; }
};

Reply at_start(const Occasion& occasion);
Reply at_subagent_start(const Occasion& occasion);
Reply before_compaction(const Occasion& occasion);
Reply at_prompt(const Occasion& occasion);
Reply before_tool(const Occasion& occasion);
Reply after_tool(const Occasion& occasion);
Reply at_stop(const Occasion& occasion);

/// Answers one event with the bytes for standard output. It neither fails nor throws, because a
/// host runs the tool when a hook does.
std::string respond(const Host& host, const Result<std::string>& input);

/// How a blocked stop's reason starts. Some hosts send that reason back as a prompt.
inline constexpr std::string_view block_opening = "babelci: repair the handoff before you stop.";

/// The denial for a call that the guard could not judge.
Reply cannot_decide(const Error& error);
/// What the agent is told after a compaction that the host announced beforehand, or "".
std::string brief_after_compaction(const Occasion& occasion);
/// Whether the owner has started another task since the baseline, and no constraint was lost.
bool has_new_task(const Occasion& occasion);
/// Adds a paragraph, unless it is empty.
void add_paragraph(std::string& text, std::string_view paragraph);
/// Tells the user when the session's state could not be saved.
void note_failure(Reply& reply, const Status& saved);

}  // namespace babelci::hooks
