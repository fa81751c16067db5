#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/os/project.hpp"
#include "front/hosts/event.hpp"
#include "guard/rules/action.hpp"
#include "guard/rules/records.hpp"

namespace babelci::hooks {

enum class Moment { start, subagent_start, compaction, prompt, before_tool, after_tool, stop };

struct Subscription {
  std::string_view event;
  Moment moment;
  /// Other names that the host sends it under, separated by spaces.
  std::string_view aliases{};
};

/// What babelci has to say about an event, in no host's format.
struct Reply {
  /// There is no "allow", which would skip the host's own permission prompt.
  enum class Ruling { none, deny, ask, block_stop };

  Ruling ruling = Ruling::none;
  std::string reason{};
  std::string context{};  ///< For the agent.
  std::string notice{};   ///< For the user.
  json::Value input{};    ///< Replaces the input of a call that starts a subagent.
};

/// How a host is told to call babelci.
struct Wiring {
  enum class Layout {
    grouped,  ///< Each event has groups, and each group has `hooks`.
    flat,     ///< Each event has hooks, and the file has a `version`.
    plugin,   ///< The file is a program of ours.
  };

  std::string_view file;
  Layout layout = Layout::grouped;
  std::string_view command_key = "command";
  std::string_view timeout_key = "timeout";
  int timeout_units_per_second = 1;
  /// A shell condition that finds the contract without babelci's help.
  std::string_view contract_test = "[ -e .babel/intent.json ]";
  std::string_view plugin_asset{};
  std::string_view options{};  ///< Of `hook run`, each with a space after it.
};

/// Where a host keeps things. Lists are separated by spaces.
struct Places {
  std::string_view signs;  ///< In a project: any of these shows that the host is used there.
  std::string_view notes;  ///< In a project: those that it always gives the agent.
  bool follows_imports = false;
  /// It takes a project's hooks only from the folder where it was started.
  bool reads_only_origin = false;
  std::string_view folder;  ///< Its own, in the home folder.
  /// The variable that moves that folder, and what follows its value.
  const char* variable = nullptr;
  std::string_view below_variable{};
  std::string_view user_file;  ///< The user's hooks, in that folder.
};

/// A prompt, by who wrote it.
struct Prompt {
  std::string users{};
  std::string doubtful{};  ///< May have been piped in.
};

guard::Action plain_action(const Event& event, const std::string& folder);
Prompt plain_prompt(const Event& event);
std::size_t size_in_bytes(std::string_view text);

/// All that differs between agent hosts.
struct Host {
  std::string_view name;
  std::string_view title;
  Wiring wiring;
  Places places;
  std::string_view skill_file = ".agents/skills/babelci/SKILL.md";
  /// Globs, separated by spaces, for every file that can switch its hooks off.
  std::string_view protected_files;
  std::span<const Subscription> subscriptions;
  /// The variable that holds the folder where the session began, if there is one.
  const char* root_variable = nullptr;
  /// What the user must do before the host runs a project's hooks.
  std::string_view trust_step;

  bool can_ask = false;
  /// Other hosts read its settings too. Some of those also read replies in its format.
  bool runs_in_other_hosts = false;
  bool translates_replies = false;
  /// Otherwise the agent is asked to pass them on.
  bool shows_notices = true;
  bool takes_context_at_prompt = true;
  bool takes_context_before_tool = false;
  bool takes_context_after_clear = true;
  bool escapes_angle_brackets = false;
  /// A start's context is not kept with the session, and so is gone when that is resumed. So is
  /// any prompt that it was joined to.
  bool forgets_context_on_exit = false;
  /// The agent's last message reaches the transcript only after the stop's hook has started.
  bool writes_transcript_late = false;
  /// The most context that the host passes on whole, in the units of `measure`.
  std::size_t context_cap;
  std::size_t (*measure)(std::string_view text) = size_in_bytes;
  /// In a host that announces compactions which do not follow: what a real one leaves in the
  /// transcript.
  std::string_view summary_mark{};
  /// In a host with no event for a subagent's start: the tool that starts one.
  std::string_view subagent_tool{};

  json::Object (*encode)(const Reply& reply, std::string_view event);
  /// What to print when there is nothing to say.
  std::string_view silence{};

  /// In a host whose events lack a name: the one that its fields suggest, or "".
  std::string_view (*name_by_shape)(const Event& event) = nullptr;
  /// In a host that also runs Claude Code's hooks: whether it sent this event.
  bool (*has_sent)(const Event& event) = nullptr;
  Prompt (*prompt)(const Event& event) = plain_prompt;
  /// The call as the host will carry it out from `folder`.
  guard::Action (*action)(const Event& event, const std::string& folder) = plain_action;
  guard::Outcome (*outcome)(const Event& event);
  /// In a host whose events leave outcomes out: what the transcript says of a call, if it has
  /// ended.
  std::optional<guard::Outcome> (*recorded_outcome)(const Event& event,
                                                    std::string_view call_id) = nullptr;
  /// The place in the project's settings that switches hooks off, or "".
  std::string (*switched_off)(const os::Project& project) = nullptr;
};

std::span<const Host* const> hosts();
std::vector<std::string_view> host_names();
/// Throws for a name that is no host's.
const Host& host_named(std::string_view name);

/// Null for an event that babelci does not follow.
const Subscription* subscription_to(const Host& host, std::string_view event);
const Subscription& subscription_at(const Host& host, Moment moment);
bool takes_context(const Host& host, Moment moment);

/// The bytes for standard output.
std::string render(const Host& host, Reply reply, const Subscription& subscription);

}  // namespace babelci::hooks
