#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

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
const Case* case_named(std::string_view name);

Trial prepare(const Case& lab_case);

struct Outcome {
  const Case* lab_case;
  Trial trial;
  Verification verification;
  std::optional<Diff> diff;

  std::optional<Layer> caught_at() const;
  std::optional<DiffVerdict> expected_diff() const;
  /// Whether the checks did just what the case demands.
  bool as_expected() const;
};

Outcome run(const Case& lab_case);

/// What integrity costs in the clean handoff, as 8 times the canonical length.
struct Overhead {
  std::size_t content_bits;
  std::size_t integrity_bits;
};
Overhead overhead();

struct File {
  std::string name;
  json::Value content;
};

/// The documents of these cases, with the clean handoff and the expectation.
std::vector<File> files(std::span<const Outcome> outcomes);

/// Seals the trial's handoff again, as its producer.
void reseal(Trial& trial);

}  // namespace babelci::lab
