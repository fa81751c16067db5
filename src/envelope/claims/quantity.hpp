#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "envelope/claims/tokens.hpp"

namespace babelci::claims {

/// A measure in its base unit, so that "two hours" equals "120 min" and "$1.2M" equals
/// "1,200,000 dollars".
struct Quantity {
  double value = 0;
  std::string_view unit{};
  bool minus = false;
  std::string shown{};
};

/// The quantity that starts at `at`, which is then moved to its last token.
std::optional<Quantity> read_quantity(std::span<const Token> tokens, std::size_t& at);

/// Whether the token at `at` is a number that says which thing is meant, as in "room 12", rather
/// than how much.
bool names_a_thing(std::span<const Token> tokens, std::size_t at);

}  // namespace babelci::claims
