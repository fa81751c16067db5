#include "envelope/claims/changes.hpp"

#include <algorithm>

#include "envelope/claims/overlap.hpp"

namespace babelci::claims {
namespace {

const Term* first_quantity(const Wording& wording, const auto& fits) {
  const auto found =
      std::find_if(wording.terms.begin(), wording.terms.end(),
                   [&](const Term& term) { return term.is_quantity() && fits(term); });
  return found == wording.terms.end() ? nullptr : &*found;
}

/// The ids that a wording uses only in the negative, or only in the affirmative.
std::vector<TermId> used_only(const Wording& wording, bool negative) {
  std::vector<TermId> wanted;
  std::vector<TermId> others;
  for (const Term& term : wording.terms) {
    if (term.is_negative() == negative && !term.unasserted) {
      wanted.push_back(term.id);
    } else {
      others.push_back(term.id);
    }
  }
  std::sort(others.begin(), others.end());
  std::erase_if(wanted,
                [&](TermId id) { return std::binary_search(others.begin(), others.end(), id); });
  std::sort(wanted.begin(), wanted.end());
  return wanted;
}

struct Denials {
  std::size_t direct = 0;    ///< Of a term that the other wording affirms.
  std::size_t indirect = 0;  ///< Of a term of its own, with shared terms later in the clause.
  bool by_negator = false;
};

Denials denials_of(const Wording& wording, const Wording& other) {
  const std::vector<TermId> negative = used_only(wording, true);
  const std::vector<TermId> affirmed = used_only(other, false);
  Denials denials;
  bool reaching = false;
  bool is_open = false;  // The clause has a direct denial, which an opposite would undo.
  for (const Term& term : wording.terms) {
    const bool differs = std::binary_search(negative.begin(), negative.end(), term.id) &&
                         std::binary_search(affirmed.begin(), affirmed.end(), term.id);
    is_open = is_open && term.under_denial;
    if (differs && is_open && term.opposite) {
      --denials.direct;  // "No tests failed" agrees with "the tests passed".
      is_open = false;
    } else if (differs) {
      ++denials.direct;
      denials.by_negator = denials.by_negator || term.denied;
      is_open = term.denied;
    }
    const bool shared = other.has(term.id);
    if (reaching && term.under_denial && shared && !term.subordinate) ++denials.indirect;
    reaching = !shared && term.under_denial && (reaching || term.denied);
  }
  return denials;
}

/// In sentences that are otherwise alike word for word, each number answers to the one in its
/// place.
std::optional<NumberChange> changed_in_place(const Wording& before, const Wording& after) {
  const auto alike = [](const Term& x, const Term& y) {
    return x.is_quantity() ? y.is_quantity() : x.id == y.id;
  };
  if (!std::equal(before.terms.begin(), before.terms.end(), after.terms.begin(), after.terms.end(),
                  alike)) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < before.terms.size(); ++i) {
    const Term& x = before.terms[i];
    const Term& y = after.terms[i];
    const bool other_unit = !x.unit.empty() && !y.unit.empty() && x.unit != y.unit;
    if (x.id != y.id || x.minus != y.minus || other_unit) return NumberChange{x.shown, y.shown};
  }
  return std::nullopt;
}

}  // namespace

bool contradicts(const Wording& a, const Wording& b) {
  const auto only_affirms = [](const Wording& wording) {
    return std::none_of(wording.terms.begin(), wording.terms.end(),
                        [](const Term& term) { return term.denied || term.opposite; });
  };
  if (only_affirms(a) && only_affirms(b)) return false;
  const Denials left = denials_of(a, b);
  const Denials right = denials_of(b, a);
  const bool a_is_within_b = words_are_within(a, b);
  const bool b_is_within_a = words_are_within(b, a);
  if (left.direct + right.direct == 0) {
    // "does not enforce a limit" against "has a limit".
    return left.indirect > 0 ? right.indirect == 0 && b_is_within_a
                             : right.indirect > 0 && a_is_within_b;
  }
  // "No data was lost" and "data was not lost" put one denial in different places.
  if (left.direct + left.indirect == right.direct + right.indirect) return false;
  // "cuts the load time" and "raises the speed" agree, so opposites alone need like sentences.
  return left.by_negator || right.by_negator || a_is_within_b || b_is_within_a;
}

std::optional<NumberChange> changed_number(const Wording& before, const Wording& after) {
  if (!after.has_quantity) return std::nullopt;
  if (auto change = changed_in_place(before, after)) return change;
  std::vector<std::string_view> units_tried;
  for (const Term& old : before.terms) {
    if (!old.is_quantity() || after.has(old.id)) continue;
    if (std::find(units_tried.begin(), units_tried.end(), old.unit) != units_tried.end()) continue;
    units_tried.push_back(old.unit);
    const Term* const fresh = first_quantity(
        after, [&](const Term& term) { return term.unit == old.unit && !before.has(term.id); });
    if (fresh != nullptr) return NumberChange{old.shown, fresh->shown};
  }
  return std::nullopt;
}

std::optional<NumberChange> changed_unit_or_sign(const Wording& before, const Wording& after) {
  // Where the words differ, one of them may carry the sign, as in "a loss of 5".
  const bool signs_count = words_are_within(before, after) && words_are_within(after, before);
  const auto differ = [&](const Term& x, const Term& y) {
    return (signs_count && x.minus != y.minus) ||
           (!x.unit.empty() && !y.unit.empty() && x.unit != y.unit);
  };
  // One figure is tried, since each costs a pass over the other sentence.
  const Term* const old = first_quantity(before, [&](const Term& x) { return after.has(x.id); });
  if (old == nullptr) return std::nullopt;
  const auto is_same_figure = [&](const Term& y) { return y.id == old->id; };
  const auto is_kept = [&](const Term& y) { return is_same_figure(y) && !differ(*old, y); };
  const Term* const fresh = first_quantity(after, is_same_figure);
  if (fresh == nullptr || first_quantity(after, is_kept) != nullptr) return std::nullopt;
  const auto was_there = [&](const Term& x) { return is_same_figure(x) && !differ(x, *fresh); };
  if (first_quantity(before, was_there) != nullptr) return std::nullopt;
  return NumberChange{old->shown, fresh->shown};
}

}  // namespace babelci::claims
