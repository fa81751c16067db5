#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "babelci/verify.hpp"
#include "handoff/history/policy_changes.hpp"
#include "handoff/history/requirements.hpp"

/// The CI gate's decision: what a change lost, and what it did to its own policy.
namespace babelci::history {

/// From best to worst.
enum class GateVerdict { pass, review, fail };

/// "PASS", "REVIEW" or "FAIL".
std::string_view name_of(GateVerdict verdict);

/// What `.babel/` holds at one end of a change.
struct Snapshot {
  std::string commit = working_tree;
  Version version{};
  std::optional<Result<Expectation>> expectation{};
  bool has_receipt = false;
  /// Files such as `.babel/intent.json`. One that is not JSON is left out.
  std::map<std::string, json::Value> policy_files{};
};

struct GateFacts {
  std::string base_name{};
  std::optional<Snapshot> base{};  ///< Empty before the first commit.
  Snapshot tip{};
  /// HEAD, where the tip is a working tree that differs from it, and HEAD is not the base.
  std::optional<Snapshot> committed{};
  /// No base was named, and the usual one is HEAD itself.
  bool compares_nothing = false;
  /// For a tip with no receipt: what the last one had rejected.
  std::vector<std::string> last_rejections{};
  /// For the policy files that have one.
  std::map<std::string, Loosens> judges{};
};

/// What the tip's handoff is verified against.
Requirements requirements_of(const GateFacts& facts);

struct ChangeReview {
  std::vector<Event> events{};
  std::size_t commits = 0;  ///< Those of the change that touch the handoff.
};

Result<ChangeReview> review_change(const GateFacts& facts, const Requirements& required,
                                   Repository& repository);

/// The part of that review which needs no handoff at either end.
Result<std::vector<Event>> review_without_handoff(const GateFacts& facts, Repository& repository);

/// `verification` is null where there is no handoff. If there should be one, an event says so.
GateVerdict verdict_of(const Verification* verification, const std::vector<Event>& events);

}  // namespace babelci::history
