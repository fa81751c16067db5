#pragma once

#include <optional>
#include <string>
#include <vector>

#include "envelope/claims/wording.hpp"

/// The third step of matching: whether two wordings make one claim.
namespace babelci::claims {

/// The least share of two wordings' terms that they must have in common.
inline constexpr double least_similarity = 0.35;

/// The share of terms in common (Dice's coefficient), or nothing for two different claims.
std::optional<double> similarity(const Wording& a, const Wording& b);

/// The terms of `b` that `a` has too, as `b` spells them.
std::vector<std::string> shared_terms(const Wording& a, const Wording& b);

}  // namespace babelci::claims
