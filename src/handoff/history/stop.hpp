#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "babelci/diff.hpp"
#include "babelci/verify.hpp"

/// The decision when an agent wants to end its turn.
namespace babelci::history {

struct StopFacts {
  const Result<HandoffReading>& current;
  bool is_expected = true;  ///< False for a project that has never had a handoff.
  VerifyOptions options{};
  const Handoff* baseline = nullptr;
  const Expectation* pins_at_baseline = nullptr;
};

struct Damage {
  std::vector<std::string> failures{};  ///< Of reading or verifying, a sentence each.
  std::vector<Change> losses{};         ///< Since the baseline.
  std::vector<std::string> unpinned{};  ///< The ids whose pins have vanished since.
  bool is_unreadable = false;
  bool has_broken_seal = false;
  bool lacks_pinned_words = false;

  bool any() const { return !failures.empty() || !losses.empty() || !unpinned.empty(); }
};

Damage damage_at_stop(const StopFacts& facts);

enum class StopVerdict { let_go, send_back, tell_user };

/// An agent that cannot make a repair must still be able to stop.
StopVerdict stop_verdict(bool needs_repair, bool follows_a_block, std::int64_t blocks_in_a_row);

/// Whether the owner has started another task since the baseline, and no constraint was lost.
bool starts_new_task(const Handoff& baseline, const Handoff& current, const Expectation* owners);

}  // namespace babelci::history
