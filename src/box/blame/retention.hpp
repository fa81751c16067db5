#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "box/blame/blame.hpp"

/// What the run store keeps, and for how long.
namespace babelci::box {

struct Tier {
  std::string_view name;
  std::int64_t days;    ///< 0 for no expiry.
  std::int64_t one_in;  ///< How many calls with no break share one kept value.
};

inline constexpr Tier tiers[] = {{"dev", 0, 1}, {"preprod", 14, 1}, {"prod", 30, 100}};

/// Throws for a name that is not a tier's.
const Tier& tier_named(std::string_view name);

/// One box's totals, which outlive its runs.
struct Counts {
  std::int64_t calls = 0;
  std::int64_t breaks = 0;  ///< Its own errors and bad outputs.
  std::int64_t bad_inputs = 0;
  std::int64_t unchecked = 0;
};

using CountsByBox = std::map<std::string, Counts>;

void count(const CheckedSpan& span, Counts& counts);

struct KeptRun {
  std::string tier;  ///< Empty for a run that was read straight from a trace.
  Run run;
};

struct Admission {
  std::vector<CheckedSpan> rows;  ///< To be stored, in place of any with their ids.
  RunVerdict outcome = RunVerdict::held;
  std::size_t new_calls = 0;
  std::size_t with_values = 0;  ///< Of the new calls.
};

/// Joins `incoming` to the part of its run that is stored already, if any. Each call is counted
/// once, however often it comes, and loses its values unless the tier keeps them.
Admission admit(const Tier& tier, std::vector<CheckedSpan> stored,
                std::vector<CheckedSpan> incoming, bool failed, CountsByBox& counts);

}  // namespace babelci::box
