#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "box/blame/tree.hpp"

namespace babelci::box {

enum class RunVerdict : std::uint8_t { held, box, outside, contract_too_loose };
std::string_view name_of(RunVerdict outcome);

struct Break {
  enum class Cause : std::uint8_t { input, output, error };

  Cause cause;
  std::size_t seen_at;  ///< The call whose input, output or status is wrong.
  std::size_t by;       ///< The call that broke. For an input, the caller, who may be nobody.
  bool recovered = false;
};
std::string_view name_of(Break::Cause cause);

struct Run : Tree {
  trace::TraceId trace{};
  RunVerdict outcome = RunVerdict::held;
  std::vector<Break> breaks{};          ///< In the order of the calls where they were seen.
  std::optional<std::size_t> blamed{};  ///< In `breaks`.
  std::size_t unchecked = 0;            ///< Edges whose contract could not be applied.
  std::size_t checked = 0;

  const Break* blamed_break() const { return blamed ? &breaks[*blamed] : nullptr; }
  /// Null when nothing broke, or the blame is on whatever called the first box.
  const Call* blamed_call() const;
};

/// `failed` says that the run went wrong, whatever its root span says.
Run blame(trace::TraceId trace, std::vector<CheckedSpan> spans, bool failed);

/// The boxes from which this run reached that one, directly or not.
std::set<std::string> callers_of(const Run& run, std::string_view box);

/// What is wrong, in a few words that are not yet escaped for any medium.
std::string describe(const Run& run, const Break& broken);

struct LooseEdge {
  std::string box;
  std::string_view side;
  EdgeState state;
  std::size_t calls;
};

/// The edges that a wrong value could have crossed unseen.
std::vector<LooseEdge> loose_edges(const Run& run);

/// A scenario for the map, through the boxes that this run crossed.
json::Value draft_scenario(const Run& run);

/// Which calls to show when only `limit` fit: the blamed one and its callers, then other breaks,
/// then the first calls until there are `least`.
std::vector<bool> calls_worth_showing(const Run& run, std::size_t limit, std::size_t least);

}  // namespace babelci::box
