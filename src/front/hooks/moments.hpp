#pragma once

#include "core/base/cure.hpp"
#include "front/hooks/session.hpp"
#include "front/hosts/host.hpp"

/// What babelci does at each moment of a session, whichever the host.
namespace babelci::hooks {

struct Occasion {
  const Host& host;
  const Event& event;
  std::string folder;  ///< Where the agent stands. Absolute, and free of links.
  std::string origin;  ///< Where its session began, or "".
  /// Those that enclose the folder, or else the origin, the nearest first. There may be none.
  std::vector<os::Project> projects;
  /// How much of the cap on context the brief leaves for what follows it, if its MUSTs allow.
  std::size_t room_to_leave = 0;
  /// The hook is one of the user's own, which also serves where there is no project.
  bool is_user_level = false;

  /// The one whose handoff the agent works on: the nearest that has one. Null when there is none.
  const os::Project* project() const;

  /// The outermost project keeps the session, since the agent moves between the others.
  const os::Project* keeper() const { return projects.empty() ? nullptr : &projects.back(); }
  SessionStore store() const { return {keeper(), host, event.session()}; }
};

Reply at_start(const Occasion& occasion);
Reply at_subagent_start(const Occasion& occasion);
Reply before_compaction(const Occasion& occasion);
Reply at_prompt(const Occasion& occasion);
Reply at_prompt_without_project(const Occasion& occasion);
Reply before_tool(const Occasion& occasion);
Reply after_tool(const Occasion& occasion);
Reply at_stop(const Occasion& occasion);

/// Answers one event with the bytes for standard output. `name` is the event's, for a host that
/// sends none. It neither fails nor throws, because a host runs the tool when a hook does.
std::string respond(const Host& host, std::string_view name, const Result<std::string>& input,
                    bool is_user_level = false);

/// How a blocked stop's reason starts. Some hosts send that reason back as a prompt.
inline constexpr std::string_view block_opening = "babelci: repair the handoff before you stop.";

/// The denial for a call that the guard could not judge.
Reply cannot_decide(const Error& error);
/// Settles the `once` actions whose outcome only the host's transcript tells.
void settle_from_transcript(const Occasion& occasion, Reply& reply);

/// Adds a paragraph, unless it is empty.
void add_paragraph(std::string& text, std::string_view paragraph);
/// Tells the user when the session's state could not be saved.
void note_failure(Reply& reply, const Status& saved);

}  // namespace babelci::hooks
