#include "envelope/claims/overlap.hpp"

#include <algorithm>
#include <span>

namespace babelci::claims {
namespace {

using Terms = std::vector<const Term*>;

/// Empty for a term that has no kin.
std::string_view opening_of(const Term& term) {
  constexpr std::size_t letters = 4;
  const bool is_word = term.kind == Term::Kind::word || term.kind == Term::Kind::name;
  if (!is_word || term.shown.size() < letters) return {};
  const std::string_view opening = std::string_view(term.shown).substr(0, letters);
  const auto is_ascii_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  return std::all_of(opening.begin(), opening.end(), is_ascii_letter) ? opening : "";
}

std::vector<std::string_view> own_openings(const Wording& wording, const Wording& other) {
  std::vector<std::string_view> openings;
  for (const Term& term : wording.terms) {
    if (!other.has(term.id) && !opening_of(term).empty()) openings.push_back(opening_of(term));
  }
  std::sort(openings.begin(), openings.end());
  return openings;
}

void count_quantity(const Term& term, bool shared, Overlap& found) {
  if (shared) {
    ++found.shared_quantities;
    return;
  }
  ++found.own_quantities;
  found.own_year |= term.unit == year_unit;
  found.own_measure |= term.unit != year_unit;
}

void count_word(const Term& term, bool shared, Overlap& found) {
  constexpr std::size_t most_letters = 9;
  if (shared) {
    ++found.shared_words;
    found.shared_letters += std::min(term.shown.size(), most_letters);
    found.shared_in_subject += term.in_subject ? 1 : 0;
    found.shares_main_clause |= !term.subordinate;
    return;
  }
  ++found.own_words;
  found.own_in_subject += term.in_subject ? 1 : 0;
  found.own_name |= term.kind == Term::Kind::name;
  found.own_label |= term.kind == Term::Kind::label;
}

Terms words_of(const Wording& wording) {
  Terms words;
  for (const Term& term : wording.terms) {
    if (!term.is_quantity()) words.push_back(&term);
  }
  return words;
}

std::vector<std::pair<TermId, TermId>> neighbours_in(const Wording& wording) {
  std::vector<std::pair<TermId, TermId>> pairs;
  for (std::size_t i = 1; i < wording.terms.size(); ++i) {
    pairs.emplace_back(wording.terms[i - 1].id, wording.terms[i].id);
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

}  // namespace

Overlap overlap(const Wording& wording, const Wording& other) {
  const std::vector<std::string_view> kin = own_openings(other, wording);
  std::vector<bool> counted(wording.ids.size());
  Overlap found;
  for (const Term& term : wording.terms) {
    const bool shared =
        other.has(term.id) || std::binary_search(kin.begin(), kin.end(), opening_of(term));
    if (!term.is_quantity()) {
      if (found.shared_words + found.own_words == 0) found.own_first_word = !shared;
      found.own_last_word = !shared;
    }
    const auto place = static_cast<std::size_t>(
        std::lower_bound(wording.ids.begin(), wording.ids.end(), term.id) - wording.ids.begin());
    if (counted[place]) continue;
    counted[place] = true;
    if (term.is_quantity()) {
      count_quantity(term, shared, found);
    } else {
      count_word(term, shared, found);
    }
  }
  return found;
}

bool words_are_within(const Wording& wording, const Wording& other) {
  return std::all_of(wording.terms.begin(), wording.terms.end(),
                     [&](const Term& term) { return term.is_quantity() || other.has(term.id); });
}

std::size_t count_shared_terms(const Wording& a, const Wording& b) {
  return static_cast<std::size_t>(
      std::count_if(a.ids.begin(), a.ids.end(), [&](TermId id) { return b.has(id); }));
}

std::size_t count_shared_neighbours(const Wording& a, const Wording& b) {
  const auto left = neighbours_in(a);
  const auto right = neighbours_in(b);
  return static_cast<std::size_t>(std::count_if(left.begin(), left.end(), [&](const auto& pair) {
    return std::binary_search(right.begin(), right.end(), pair);
  }));
}

bool swap_their_topic(const Wording& a, const Wording& b) {
  const Terms a_words = words_of(a);
  const Terms b_words = words_of(b);
  std::span<const Term* const> left = a_words;
  std::span<const Term* const> right = b_words;
  while (!left.empty() && !right.empty() && left.front()->id == right.front()->id) {
    left = left.subspan(1);
    right = right.subspan(1);
  }
  while (!left.empty() && !right.empty() && left.back()->id == right.back()->id) {
    left = left.first(left.size() - 1);
    right = right.first(right.size() - 1);
  }
  const auto is_new = [](std::span<const Term* const> phrase, const Wording& other) {
    return !phrase.empty() && std::none_of(phrase.begin(), phrase.end(),
                                           [&](const Term* term) { return other.has(term->id); });
  };
  if (!is_new(left, b) || !is_new(right, a)) return false;
  const Term& x = *left.front();
  const Term& y = *right.front();
  const bool are_names = x.kind == Term::Kind::name && y.kind == Term::Kind::name;
  return are_names || x.kind == Term::Kind::pair || (x.in_subject && y.in_subject);
}

}  // namespace babelci::claims
