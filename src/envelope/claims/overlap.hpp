#pragma once

#include <cstddef>

#include "envelope/claims/wording.hpp"

namespace babelci::claims {

/// One wording, seen against another. Each term counts once. A word is shared when the other has
/// its stem, or else a word of its own that starts alike, as "forged" is to "forgery".
struct Overlap {
  std::size_t shared_words = 0;
  std::size_t own_words = 0;
  std::size_t shared_letters = 0;  ///< Long words are rare ones, so they are better evidence.
  std::size_t shared_quantities = 0;
  std::size_t own_quantities = 0;
  std::size_t shared_in_subject = 0;
  std::size_t own_in_subject = 0;
  bool shares_main_clause = false;
  bool own_name = false;
  bool own_label = false;
  bool own_year = false;
  bool own_measure = false;
  bool own_first_word = false;
  bool own_last_word = false;
};

Overlap overlap(const Wording& wording, const Wording& other);

/// Whether `other` has every word of `wording`, whatever their numbers.
bool words_are_within(const Wording& wording, const Wording& other);

std::size_t count_shared_terms(const Wording& a, const Wording& b);

/// The pairs of terms that are neighbours in both.
std::size_t count_shared_neighbours(const Wording& a, const Wording& b);

/// Whether one is the other with one phrase replaced, and that phrase is a name or in the subject.
bool swap_their_topic(const Wording& a, const Wording& b);

}  // namespace babelci::claims
