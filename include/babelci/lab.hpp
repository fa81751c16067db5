#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "babelci/diff.hpp"
#include "babelci/verify.hpp"

/// The failure lab: each case breaks one clean handoff in one way, and names what must catch it.
namespace babelci::lab {

/// What a case hands to the checks. It starts as a faithful successor of the clean handoff.
struct Trial {
  Handoff previous;
  Handoff handoff;
  json::Value expectation;
  std::optional<json::Value> receipt{};
};

struct Case {
  std::string_view name;
  std::string_view title;
  std::string_view teaches;
  void (*mutate)(Trial& trial);
  /// The first layer that must fail, and a code that it must give. Empty for a pass.
  std::optional<std::pair<Layer, Code>> caught{};
  /// The rule that a diff from the predecessor must give, and none worse.
  std::string_view diff_rule{};
};

std::span<const Case> cases();

/// Null for a name that no case has.
const Case* case_named(std::string_view name);

/// The scenario's documents, after the case's mutation.
Trial prepare(const Case& lab_case);

/// Seals the trial's handoff again, as its producer. A mutation that leaves this out is tampering.
void reseal(Trial& trial);

struct CaseResult {
  const Case* lab_case;
  Trial trial;
  Verification verification;
  std::optional<Diff> diff;

  std::optional<Layer> caught_at() const;
  std::optional<DiffVerdict> expected_diff() const;
  /// Whether the checks did just what the case demands.
  bool as_expected() const;
};

/// The case may be the caller's own, and must outlive the result.
CaseResult run(const Case& lab_case);

}  // namespace babelci::lab
