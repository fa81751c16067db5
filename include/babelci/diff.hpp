#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "babelci/expectation.hpp"
#include "babelci/handoff.hpp"
#include "babelci/item.hpp"

namespace babelci {

/// From best to worst.
enum class DiffVerdict { safe, review, refuse };

/// "SAFE", "REVIEW" or "REFUSE".
std::string_view name_of(DiffVerdict verdict);

/// What happened, whatever it happened to. Later releases add kinds at the end.
enum class ChangeKind {
  changed,
  added,
  removed,
  dropped,
  reworded,
  weakened,
  strengthened,
  superseded,
  reversed,
  resolved,
  retired,
  started
};

struct DiffRule {
  std::string_view id;  ///< Such as `must-constraint-removed`.
  DiffVerdict verdict;
  std::string_view headline;
  std::string_view because;
  ChangeKind kind = ChangeKind::changed;
};

std::span<const DiffRule> diff_rules();

/// The part of a handoff that a change is in. Later releases add parts at the end.
enum class Part {
  other,
  item,
  task,
  authority_root,
  checkpoint,
  edges,
  aliases,
  receipt,
  summary,
  whole_handoff
};

struct Change {
  const DiffRule* rule;
  std::string subject;  ///< Such as `decisions[D1]`.
  std::string detail;
  json::Value before;
  json::Value after;
  /// JSON paths. An item that one side lacks has the path of its list there.
  std::string old_where{};
  std::string new_where{};
  Part part = Part::other;
  std::optional<Item> item{};  ///< Set for Part::item.
};

struct Diff {
  std::optional<std::string> old_world_digest;
  std::optional<std::string> new_world_digest;
  std::vector<Change> changes;

  bool identical_world() const { return old_world_digest && old_world_digest == new_world_digest; }
  DiffVerdict verdict() const;
};

/// Gives every difference in meaning exactly one rule. The expectation says what was retired.
Diff diff(const Handoff& before, const Handoff& after, const Expectation* expectation = nullptr);

}  // namespace babelci
