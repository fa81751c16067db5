#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "box/blame/matcher.hpp"
#include "box/trace/span.hpp"

/// Checks each span's values against its box's contract. What comes out holds no personal value,
/// and no longer needs the map.
namespace babelci::box {

struct Violation {
  std::string pointer;  ///< Within the edge's value.
  std::string expected;
  std::string found;  ///< JSON, perhaps cut short.

  bool operator==(const Violation&) const = default;
};

json::Value to_json(const Violation& violation);
Violation read_violation(const json::Value& value);

/// A call that paused, or ended in an expected error, owes no output.
enum class EdgeState : std::uint8_t {
  no_contract,
  not_recorded,
  undecided,
  held,
  violated,
  not_owed
};

/// The names are stored and printed, so they never change.
std::string_view name_of(EdgeState state);
std::optional<EdgeState> edge_state_named(std::string_view name);

/// Why an edge has no value. The numbers are stored, so they never change.
enum class Absence : std::uint8_t { not_recorded = 0, redacted = 1, not_kept = 2, not_found = 3 };

/// Why a call's error, or its lack of an output, is no break. These numbers are stored too.
enum class Excuse : std::uint8_t { none = 0, expected_error = 1, pause = 2 };

struct Edge {
  EdgeState state = EdgeState::no_contract;
  std::string value{};  ///< Compact JSON. Empty when it was not recorded, or not kept.
  std::optional<Violation> violation{};
  Absence absence = Absence::not_recorded;
  /// The schema that gave the verdict. Null where the recorder gave it, or an older release.
  std::shared_ptr<const std::string> contract{};

  bool is_checked() const { return state == EdgeState::held || is_violated(); }
  bool is_violated() const { return state == EdgeState::violated; }
  /// There is a contract, and it could not be applied.
  bool is_unchecked() const {
    return state == EdgeState::not_recorded || state == EdgeState::undecided;
  }
  bool operator==(const Edge&) const = default;
};

struct CheckedSpan {
  trace::SpanId id = 0;
  trace::SpanId parent = 0;
  std::int64_t start = 0;
  std::int64_t end = 0;
  bool error = false;
  bool outside = false;
  std::string box{};  ///< Empty for a span that crosses no box.
  std::string name{};
  std::string service{};
  std::string message{};
  Edge in{};
  Edge out{};
  std::string callee{};  ///< The tool's or the agent's own name.
  bool is_tool = false;
  Excuse excuse = Excuse::none;  ///< With one, `error` is false.
  std::string stack{};

  /// The box, and which tool or agent it was where the box's id does not say.
  std::string title() const;
  bool is_faulty() const { return error || in.is_violated() || out.is_violated(); }
  bool operator==(const CheckedSpan&) const = default;
};

/// Checks the spans of one trace.
std::vector<CheckedSpan> check_spans(std::span<const trace::Span* const> spans, Matcher& matcher);

/// An edge as `box exec` records it: masked, and so with the verdict on the real value.
trace::Recorded masked_record(const Edge& edge);

/// `out/total is -5, but must be at least 0`.
std::string describe(std::string_view side, const Violation& violation);

}  // namespace babelci::box
