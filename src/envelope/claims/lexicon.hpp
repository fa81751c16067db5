#pragma once

#include <cstdint>
#include <string_view>

/// What matching knows of language: function words, numbers, units and common opposites. It holds
/// no subject's vocabulary.
namespace babelci::claims {

enum class Role : std::uint8_t {
  content,
  filler,        ///< Says nothing about which claim this is.
  auxiliary,     ///< A filler that ends the subject: "is", "will".
  hedge,         ///< "probably".
  modal,         ///< A hedge that ends the subject: "might".
  about,         ///< A hedge before a number, and otherwise a filler.
  negator,       ///< Denies the next term.
  absent,        ///< Denies the next term, or its subject when none follows: "missing".
  conjunction,   ///< Starts another clause.
  subordinator,  ///< Starts a condition, a cause or a time.
  numeral,       ///< "twelve".
  scale,         ///< "million".
  unit,          ///< "hours".
  calendar,      ///< A month or a weekday.
  numbered,      ///< A thing that a number names, as in "room 12".
};

struct Sense {
  Role role = Role::content;
  /// The word that stands for this one: "rise" for "grew" and "fell", "second" for "hours".
  std::string_view head{};
  bool opposite = false;  ///< It means the reverse of `head`.
  bool is_verb = false;
  double value = 0;  ///< A numeral's, or the factor of a scale or a unit.

  bool is_unit() const { return role == Role::unit || role == Role::scale; }
};

/// The sense of a case-folded word or sign.
const Sense& look_up(std::string_view word);

}  // namespace babelci::claims
