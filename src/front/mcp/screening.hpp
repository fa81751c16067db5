#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "front/mcp/outline.hpp"
#include "guard/store/call_guard.hpp"

/// What the proxy reads in single messages.
namespace babelci::mcp {

bool is_call(const json::Value& message);

/// Why the message cannot be passed on: a server might find a call in it that the guard did not.
std::optional<std::string> ambiguity_in(const json::Value& message);
/// Why the guard cannot tell which tool a call is for, or with what arguments.
std::optional<std::string> fault_in_params(const json::Value& message);

/// The same for two ids that a server could take for one. Empty for what is no id at all.
std::string key_of(const json::Value& id);

/// The folders in a client's answer to `roots/list`, or in a call's `inputResponses`.
std::vector<std::string> roots_in(const json::Value& message);

/// What a server's answer says of the call.
struct Answer {
  enum class Kind { final, needs_input, task };

  Kind kind = Kind::final;
  guard::Outcome outcome = guard::Outcome::unknown;
  json::Value handle{};  ///< The `requestState`, or the task's id.
};

Answer read_answer(const Outline& response);

/// Empty while the task runs, or where its result has to be fetched apart.
std::optional<guard::Outcome> outcome_of_task(const Outline& task);

}  // namespace babelci::mcp
