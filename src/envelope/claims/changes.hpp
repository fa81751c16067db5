#pragma once

#include <optional>
#include <string>

#include "envelope/claims/wording.hpp"

/// What changed between two wordings of one claim.
namespace babelci::claims {

/// Whether one affirms what the other denies.
bool contradicts(const Wording& a, const Wording& b);

struct NumberChange {
  std::string before;
  std::string after;
};

/// A number that gave way to another of its kind. One that was only added or left out is none.
std::optional<NumberChange> changed_number(const Wording& before, const Wording& after);

/// A figure that stays, in another unit or with another sign.
std::optional<NumberChange> changed_unit_or_sign(const Wording& before, const Wording& after);

}  // namespace babelci::claims
