#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

/// Three-valued logic, for checks that may lack a part of their value.
namespace babelci::box {

/// From the worst to the best.
enum class Fit : std::uint8_t { violated, undecided, held };

inline Fit fit_if(bool holds) { return holds ? Fit::held : Fit::violated; }

inline Fit opposite(Fit fit) { return fit == Fit::undecided ? fit : fit_if(fit == Fit::violated); }

/// Stops at the first violation, so that it is the one reported.
template <class Range, class Judge>
Fit worst_of(const Range& range, Judge judge) {
  Fit worst = Fit::held;
  for (const auto& each : range) {
    worst = std::min(worst, judge(each));
    if (worst == Fit::violated) break;
  }
  return worst;
}

/// How many of several trials held.
struct Tally {
  std::size_t surely = 0;
  std::size_t possibly = 0;

  void add(Fit fit) {
    surely += fit == Fit::held ? 1 : 0;
    possibly += fit != Fit::violated ? 1 : 0;
  }
  Fit at_least(std::size_t count) const {
    return surely < count && possibly >= count ? Fit::undecided : fit_if(surely >= count);
  }
  Fit at_most(std::size_t count) const { return opposite(at_least(count + 1)); }
};

}  // namespace babelci::box
