#pragma once

#include "guard/store/project_guard.hpp"

/// Blocking rules that a session has broken where the guard could not see.
namespace babelci::app {

/// The watched files as a session found them. It is kept with the session's state.
struct Watch {
  std::string rules{};  ///< The digest of the contract that says which. "" when none is watched.
  std::string head{};
  std::string tree{};
  std::int64_t since = 0;
  std::vector<std::string> reported{};
  bool has_stopped = false;  ///< A stop has looked at them.

  static Watch read(const json::Value& record);
  json::Value record() const;
  bool operator==(const Watch&) const = default;
};

/// Starts no git process unless a rule needs it.
Watch start_watch(const ProjectGuard& guarded);

/// A printable line for each new breach, with its cure, which the guard then allows. What a pull or
/// a switch of branch brought is none. A watch that is out of date starts afresh.
Result<std::vector<std::string>> new_breaches(const ProjectGuard& guarded, Watch& watch);

}  // namespace babelci::app
