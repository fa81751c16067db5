#include "envelope/claims/compare.hpp"

#include <algorithm>
#include <cmath>

#include "envelope/claims/changes.hpp"
#include "envelope/claims/overlap.hpp"

namespace babelci::claims {
namespace {

double amount(std::size_t count, std::size_t most) {
  return static_cast<double>(std::min(count, most));
}

double amount(bool present) { return present ? 1 : 0; }

double ratio_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// 1 for a subject that is all shared or unknown, and near 0 for a long one that is not.
double subject_shared(const Overlap& side) {
  return ratio_of(2 * side.shared_in_subject + 1,
                  2 * (side.shared_in_subject + side.own_in_subject) + 1);
}

double predicate_shared(const Overlap& side) {
  const std::size_t shared = side.shared_words - side.shared_in_subject + side.shared_quantities;
  return ratio_of(shared, std::max<std::size_t>(1, shared + side.own_words - side.own_in_subject));
}

struct Sign {
  double weight;
  double amount;
};

/// Above zero for one claim. docs/envelopes.md says how the weights were fitted.
double evidence(const Wording& a, const Wording& b, const Overlap& left, const Overlap& right) {
  const std::size_t shared =
      std::min(left.shared_words, right.shared_words) + left.shared_quantities;
  const std::size_t fewer_own =
      std::min(left.own_words + left.own_quantities, right.own_words + right.own_quantities);
  const std::size_t letters = std::min(left.shared_letters, right.shared_letters);
  const bool shares_main_clause = left.shares_main_clause && right.shares_main_clause;
  const std::size_t fewer_own_words = std::min(left.own_words, right.own_words);
  const bool disagree = changed_number(a, b) || contradicts(a, b);
  const Sign signs[] = {
      {-12.75, 1},
      {4.95, ratio_of(shared, shared + fewer_own)},
      {2.6, std::log(static_cast<double>(letters + 1))},
      {2.05, amount(left.shared_quantities, 2)},
      {2.6, std::min(subject_shared(left), subject_shared(right))},
      {0.95, std::min(predicate_shared(left), predicate_shared(right))},
      {-1.1, amount(a.is_fragment && b.is_fragment)},
      {-0.2, amount(std::max(left.own_words, right.own_words), 6)},
      {-0.4, amount(left.own_quantities + right.own_quantities, 2)},
      {-1.1, amount(left.own_first_word && right.own_first_word)},
      {-1.1, amount(left.own_last_word && right.own_last_word)},
      {-1.8, amount(left.own_name && right.own_name)},
      {-2.2, amount(!shares_main_clause)},
      // Lookalikes keep their word order, where rewordings tend to change it.
      {-0.35, amount(count_shared_neighbours(a, b), 4)},
      // Sentences that disagree are one claim only when their words leave little doubt.
      {-1.3, disagree ? amount(fewer_own_words + 1, 2) : 0},
  };
  double sum = 0;
  for (const Sign& sign : signs) sum += sign.weight * sign.amount;
  return sum;
}

/// "Three crates were damaged", then "Inspectors found 30 damaged crates".
bool only_pads_a_new_figure(const Wording& a, const Wording& b, const Overlap& left,
                            const Overlap& right) {
  return std::min(left.own_words, right.own_words) == 0 && left.own_words + right.own_words <= 2 &&
         left.own_quantities == 1 && right.own_quantities == 1 && !a.is_fragment &&
         !b.is_fragment && !contradicts(a, b);
}

bool is_one_claim(const Wording& a, const Wording& b, bool has_enough_in_common) {
  const Overlap left = overlap(a, b);
  const Overlap right = overlap(b, a);
  // A new year alone is a changed number. With a new figure too, it is another fact.
  if (left.own_year && right.own_year && left.own_measure && right.own_measure) return false;
  if (left.shared_words > 0 && words_are_within(a, b) && words_are_within(b, a)) return true;
  if (!has_enough_in_common || (left.own_label && right.own_label)) return false;
  if (left.own_words > 0 && right.own_words > 0 && swap_their_topic(a, b)) return false;
  return only_pads_a_new_figure(a, b, left, right) || evidence(a, b, left, right) > 0;
}

}  // namespace

std::optional<double> similarity(const Wording& a, const Wording& b) {
  const std::size_t shared = count_shared_terms(a, b);
  if (shared == 0) return std::nullopt;
  const double dice = ratio_of(2 * shared, a.ids.size() + b.ids.size());
  const bool has_enough_in_common = shared >= 2 && dice >= least_similarity;
  // Only changed numbers excuse less.
  if (!has_enough_in_common && a.ids != b.ids && !a.has_quantity && !b.has_quantity)
    return std::nullopt;
  return is_one_claim(a, b, has_enough_in_common) ? std::optional(dice) : std::nullopt;
}

std::vector<std::string> shared_terms(const Wording& a, const Wording& b) {
  std::vector<std::string> shown;
  for (const Term& term : b.terms) {
    if (a.has(term.id)) shown.push_back(term.shown);
  }
  return shown;
}

}  // namespace babelci::claims
