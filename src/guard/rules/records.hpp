#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "guard/rules/state.hpp"

/// What the guard remembers, as types. state.hpp has the stored form.
namespace babelci::guard {

/// What became of an action that was started.
enum class Outcome { succeeded, failed, unknown };

std::string_view name_of(Outcome outcome);

/// An exit status that speaks of a time-out or a signal says nothing of what was done.
Outcome outcome_of_exit(int status);
/// A call that was cut short may have done its work; any other error is a clean failure.
Outcome outcome_of_error(std::string_view message);

struct Authorized {
  std::string digest;
  /// The digest of each assumption's files, by its id.
  std::map<std::string, std::string> assumptions{};
  json::Value text{};  ///< The contract itself. Null where only the digest was kept.
};

struct EvidenceResult {
  std::string id;
  bool passed = false;
  std::string definition{};
  std::string files{};  ///< The digest of the watched files when it started.
  std::string worktree{};
  std::int64_t at = 0;
};

struct Approval {
  std::string rule;
  std::optional<std::string> action{};  ///< Empty when any one action may use it.
  std::string contract{};               ///< Its digest.
  std::int64_t expires = 0;
  std::int64_t seq = 0;
};

/// What ties an attempt to whoever will learn its outcome: a host's call, or a `guard run`.
struct Claimant {
  std::string call{};
  std::string folder{};
  std::string token{};   ///< Names the RunningMark of a `guard run`.
  std::string ticket{};  ///< Finds the call in the host's transcript.

  /// The host's folder may move while a call runs, so it does not count.
  bool is(const Claimant& other) const { return call == other.call && token == other.token; }
};

/// An attempt at a `once` action.
struct Attempt {
  std::string id;
  std::string rule;
  std::string summary;
  std::optional<Outcome> outcome;  ///< Empty while it runs.
  bool decides_exit = false;       ///< Else the outcome is that of a longer command line.
  Claimant claimant{};
  std::int64_t seq = 0;
  std::int64_t at = 0;
  std::int64_t settled_seq = 0;
  std::int64_t settled_at = 0;

  bool is_open() const { return !outcome || outcome == Outcome::unknown; }
  std::string_view status() const { return outcome ? name_of(*outcome) : "running"; }
};

/// The `once` actions that have succeeded.
struct Done {
  std::size_t count = 0;
  std::vector<Attempt> latest{};  ///< A few, the latest first.
};

class Records {
 public:
  explicit Records(Store& store) : store_(store) {}

  /// Without its text. Empty before the first authorization, and after `guard end`.
  Result<std::optional<Authorized>> last_authorized() const;
  /// Empty unless the contract with this digest was authorized at some time.
  Result<std::optional<Authorized>> authorized(const std::string& digest) const;
  Result<std::optional<EvidenceResult>> evidence(const std::string& id,
                                                 const std::string& worktree) const;
  /// Those that are not yet used, of one rule or of all.
  Result<std::vector<Approval>> approvals(const std::string& rule) const;
  Result<std::vector<Approval>> all_approvals() const;
  /// The latest attempt at an action.
  Result<std::optional<Attempt>> attempt(const std::string& id) const;
  /// Those whose outcome is not known.
  Result<std::vector<Attempt>> open_attempts() const;
  Result<Done> done() const;

 private:
  Store& store_;
};

}  // namespace babelci::guard
