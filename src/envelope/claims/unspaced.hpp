#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::claims {

struct Piece {
  enum class Kind : std::uint8_t { pair, denies_next, denies_previous, hedge };

  Kind kind;
  std::string text;
};

/// Cuts a run of a script without spaces into overlapping pairs of characters, which stand in for
/// words without a dictionary. Common particles, negators and hedges are taken out first.
std::vector<Piece> cut_unspaced(std::string_view run);

}  // namespace babelci::claims
