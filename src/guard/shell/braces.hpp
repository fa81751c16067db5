#pragma once

#include <functional>

#include "guard/shell/syntax.hpp"

namespace babelci::shell {

/// A part of a word, or a stretch of one that is unquoted text.
struct Piece {
  const Part* part;  ///< Null for a range such as `{1..9}`, which is left unknown.
  std::string_view text;
};

using Pieces = std::vector<Piece>;

Pieces pieces_of(const Word& word);

/// Gives each word that the `{a,b}` in a word stand for to `take`, in order. `spend` is told the
/// work, and ends it by returning false.
void expand_braces(const Word& word, const std::function<void(const Pieces&)>& take,
                   const std::function<bool(std::size_t)>& spend);

}  // namespace babelci::shell
