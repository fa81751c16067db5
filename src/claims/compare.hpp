#pragma once

#include <optional>
#include <string>
#include <vector>

#include "claims/wording.hpp"

/// The third step of matching: whether two wordings make one claim, and what changed in it.
namespace babelci::claims {

/// The least share of two wordings' terms that they must have in common.
inline constexpr double least_similarity = 0.4;

/// The share of terms in common (Dice's coefficient), or nothing for two different claims.
std::optional<double> similarity(const Wording& a, const Wording& b);

/// The terms of `b` that `a` has too, as `b` spells them.
std::vector<std::string> shared_terms(const Wording& a, const Wording& b);

/// Whether one affirms what the other denies.
bool contradicts(const Wording& a, const Wording& b);

struct NumberChange {
  std::string before;
  std::string after;
};

/// A number that gave way to another of its kind. One that was only added or left out is none.
std::optional<NumberChange> changed_number(const Wording& before, const Wording& after);

}  // namespace babelci::claims
