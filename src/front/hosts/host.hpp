#pragma once

#include <span>
#include <string>
#include <string_view>

#include "front/hosts/event.hpp"
#include "guard/store/call_guard.hpp"

namespace babelci::hooks {

enum class Moment { start, subagent_start, compaction, prompt, before_tool, after_tool, stop };

struct Subscription {
  std::string_view event;
  Moment moment;
};

/// What babelci has to say about an event, in no host's format.
struct Reply {
  /// There is no "allow", which would skip the host's own permission prompt.
  enum class Ruling { none, deny, ask, block_stop };

  Ruling ruling = Ruling::none;
  std::string reason{};
  std::string context{};  ///< For the agent.
  std::string notice{};   ///< For the user.
};

/// All that differs between agent hosts.
struct Host {
  std::string_view name;
  std::string_view title;
  std::string_view settings_file;
  std::string_view skill_file;
  /// Globs, separated by spaces, for every file that can switch its hooks off.
  std::string_view protected_files;
  std::span<const Subscription> subscriptions;
  int timeout_units_per_second = 1;
  /// The variable that holds the folder where the session began, if there is one.
  const char* root_variable = nullptr;
  /// A shell condition that finds the contract without babelci's help.
  std::string_view contract_test;
  /// What the user must do before the host runs a project's hooks.
  std::string_view trust_step;
  bool can_ask = true;
  bool escapes_angle_brackets = false;
  /// The most context that the host passes on whole, in the units of `measure`.
  std::size_t context_cap;
  std::size_t (*measure)(std::string_view text);
  /// The reply for standard output, less the notice, which all hosts take in one form.
  json::Object (*encode)(const Reply& reply, std::string_view event);
  guard::Outcome (*outcome)(const Event& event);
  /// The place in the project's settings that switches hooks off, or "".
  std::string (*switched_off)(const os::Project& project);
  /// What to print when there is nothing to say.
  std::string_view silence{};
};

std::span<const Host* const> hosts();
std::vector<std::string_view> host_names();
/// Throws for a name that is no host's.
const Host& host_named(std::string_view name);

/// Null for an event that babelci does not follow.
const Subscription* subscription_to(const Host& host, std::string_view event);
const Subscription& subscription_at(const Host& host, Moment moment);

/// The bytes for standard output.
std::string render(const Host& host, const Reply& reply, std::string_view event);

// What the adapters share.

/// Claude Code's reply format, which Codex adopted.
json::Object encode_as_claude(const Reply& reply, std::string_view event);
std::size_t size_in_bytes(std::string_view text);
bool is_shell_call(const Event& event);
/// The outcome that a line such as `Exit code: 2` gives, if it starts with `label`.
std::optional<guard::Outcome> outcome_after(std::string_view label, std::string_view line);
/// A call that was cut short may have done its work; any other error is a clean failure.
guard::Outcome outcome_of_error(std::string_view message);
/// A JSON file of the project, or null when it is absent or unreadable.
json::Value settings_or_null(const os::Project& project, std::string_view file);

}  // namespace babelci::hooks
