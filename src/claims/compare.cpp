#include "claims/compare.hpp"

#include <algorithm>

namespace babelci::claims {
namespace {

using Kind = Term::Kind;

/// One wording, seen against another. Quantities are counted apart from the words.
struct Side {
  std::size_t shared_words = 0;
  std::size_t own_words = 0;
  std::size_t shared_in_main_clause = 0;
  std::size_t shared_in_subject = 0;
  std::size_t own_in_subject = 0;
  std::size_t shared_in_predicate = 0;
  bool own_name = false;
  bool own_label = false;
  bool own_year = false;
  bool own_measure = false;

  /// All that it has in common with the other wording is its subject.
  bool says_something_else() const {
    return shared_in_predicate == 0 && own_words > own_in_subject;
  }
};

Side side_of(const Wording& wording, const Wording& other) {
  Side side;
  for (const Term& term : wording.terms) {
    const bool shared = other.has(term.id);
    side.shared_in_predicate += shared && !term.in_subject ? 1 : 0;
    if (term.is_quantity()) {
      if (!shared) (term.unit == year_unit ? side.own_year : side.own_measure) = true;
      continue;
    }
    ++(shared ? side.shared_words : side.own_words);
    if (term.in_subject) ++(shared ? side.shared_in_subject : side.own_in_subject);
    side.shared_in_main_clause += shared && !term.subordinate ? 1 : 0;
    side.own_name = side.own_name || (!shared && term.kind == Kind::name);
    side.own_label = side.own_label || (!shared && term.kind == Kind::label);
  }
  return side;
}

std::size_t count_shared(const Wording& a, const Wording& b) {
  return static_cast<std::size_t>(
      std::count_if(a.ids.begin(), a.ids.end(), [&](TermId id) { return b.has(id); }));
}

const Term* first_quantity(const Wording& wording, const auto& fits) {
  const auto found =
      std::find_if(wording.terms.begin(), wording.terms.end(),
                   [&](const Term& term) { return term.is_quantity() && fits(term); });
  return found == wording.terms.end() ? nullptr : &*found;
}

/// What is left of two sentences once their common beginning and end are taken away.
struct Middle {
  std::size_t before = 0;
  std::size_t after = 0;
  std::vector<const Term*> a{};
  std::vector<const Term*> b{};
};

std::vector<const Term*> words_of(const Wording& wording) {
  std::vector<const Term*> words;
  for (const Term& term : wording.terms) {
    if (!term.is_quantity()) words.push_back(&term);
  }
  return words;
}

Middle middle_of(const Wording& a, const Wording& b) {
  Middle middle{.a = words_of(a), .b = words_of(b)};
  const auto same = [](const Term* x, const Term* y) { return x->id == y->id; };
  const auto start =
      std::mismatch(middle.a.begin(), middle.a.end(), middle.b.begin(), middle.b.end(), same);
  middle.before = static_cast<std::size_t>(start.first - middle.a.begin());
  middle.a.erase(middle.a.begin(), start.first);
  middle.b.erase(middle.b.begin(), start.second);
  while (!middle.a.empty() && !middle.b.empty() && same(middle.a.back(), middle.b.back())) {
    middle.a.pop_back();
    middle.b.pop_back();
    ++middle.after;
  }
  return middle;
}

/// One sentence is the other with a phrase replaced. That is a synonym or another claim, and only
/// its place can tell: subjects and closing phrases tend to carry the point, verbs do not.
bool swaps_the_point(const Wording& a, const Wording& b) {
  const Middle middle = middle_of(a, b);
  const auto is_new = [](const std::vector<const Term*>& terms, const Wording& other) {
    return !terms.empty() && std::none_of(terms.begin(), terms.end(),
                                          [&](const Term* t) { return other.has(t->id); });
  };
  if (!is_new(middle.a, b) || !is_new(middle.b, a)) return false;
  const Term& x = *middle.a.front();
  const Term& y = *middle.b.front();
  if (x.kind == Kind::pair || (x.in_subject && y.in_subject)) return true;
  // A number in common is better evidence than a word.
  const auto numbers = std::count_if(a.terms.begin(), a.terms.end(), [&](const Term& term) {
    return term.is_quantity() && b.has(term.id);
  });
  const std::size_t kept = middle.before + middle.after + 2 * static_cast<std::size_t>(numbers);
  return middle.after == 0 ? kept <= 4 : kept <= 2;
}

/// A term of a wording's own that picks out one of several things which a shared term could mean.
struct Qualifier {
  TermId qualified;
  bool is_number;
  bool is_decisive;  ///< A label, a name, or a word of the subject.

  auto operator<=>(const Qualifier&) const = default;
};

/// Not a verb such as "shows", nor an adverb.
bool could_qualify(const Term& term) {
  return !term.is_verb && !term.shown.ends_with('s') && !term.shown.ends_with("ly");
}

std::vector<Qualifier> qualifiers_of(const Wording& wording, const Wording& other) {
  std::vector<Qualifier> found;
  for (std::size_t i = 1; i < wording.terms.size(); ++i) {
    const Term& first = wording.terms[i - 1];
    const Term& second = wording.terms[i];
    if (!second.adjoins || other.has(first.id) == other.has(second.id)) continue;
    if (other.has(first.id)) {
      const bool is_label = second.kind == Kind::label;
      if (is_label || (second.is_quantity() && second.unit.empty())) {
        found.push_back({first.id, true, is_label});
      }
    } else if (!first.is_quantity() && !second.is_quantity() && could_qualify(first)) {
      found.push_back({second.id, false, second.in_subject || first.kind == Kind::name});
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

/// "the north gate" and "the south gate"; "crate 7" and "crate 9".
bool qualify_differently(const Wording& a, const Wording& b) {
  const std::vector<Qualifier> left = qualifiers_of(a, b);
  const std::vector<Qualifier> right = qualifiers_of(b, a);
  return std::any_of(left.begin(), left.end(), [&](const Qualifier& one) {
    const auto rivalled = [&](bool decisive) {
      return std::binary_search(right.begin(), right.end(),
                                Qualifier{one.qualified, one.is_number, decisive});
    };
    return rivalled(true) || (one.is_decisive && rivalled(false));
  });
}

/// A new year alone is a changed number. With a new figure too, it is another fact.
bool cover_other_years(const Side& a, const Side& b) {
  return a.own_year && b.own_year && a.own_measure && b.own_measure;
}

/// Signs that two sentences with many words in common speak of different things.
bool differ_in_topic(const Side& a, const Side& b) {
  if ((a.own_name && b.own_name) || (a.own_label && b.own_label)) return true;
  if (cover_other_years(a, b)) return true;
  if (a.shared_in_main_clause == 0 || b.shared_in_main_clause == 0) return true;
  if (a.own_words == 0 || b.own_words == 0) return false;
  const auto has_own_subject = [](const Side& side) {
    return side.own_in_subject > 0 && side.own_in_subject >= side.shared_in_subject;
  };
  const bool share_only_the_subject = a.says_something_else() || b.says_something_else();
  const bool mostly_own =
      a.own_in_subject + b.own_in_subject > a.shared_in_subject + b.shared_in_subject;
  return share_only_the_subject || (has_own_subject(a) && has_own_subject(b) && mostly_own);
}

/// The ids that a wording uses only in the negative, or only in the affirmative.
std::vector<TermId> used_only(const Wording& wording, bool negative) {
  std::vector<TermId> wanted;
  std::vector<TermId> others;
  for (const Term& term : wording.terms) {
    (term.is_negative() == negative ? wanted : others).push_back(term.id);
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
  for (const Term& term : wording.terms) {
    if (std::binary_search(negative.begin(), negative.end(), term.id) &&
        std::binary_search(affirmed.begin(), affirmed.end(), term.id)) {
      ++denials.direct;
      denials.by_negator = denials.by_negator || term.denied;
    }
    const bool shared = other.has(term.id);
    if (reaching && term.under_denial && shared) ++denials.indirect;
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

std::optional<double> similarity(const Wording& a, const Wording& b) {
  const auto total = static_cast<double>(a.ids.size() + b.ids.size());
  const auto shorter = static_cast<double>(std::min(a.ids.size(), b.ids.size()));
  if (shorter == 0 || 2 * shorter < least_similarity * total) return std::nullopt;
  const std::size_t shared = count_shared(a, b);
  const double dice = 2 * static_cast<double>(shared) / total;
  if (shared == 0) return std::nullopt;

  const Side left = side_of(a, b);
  const Side right = side_of(b, a);
  if (left.shared_words > 0 && left.own_words + right.own_words == 0) {
    return cover_other_years(left, right) ? std::nullopt : std::optional(dice);
  }
  if (shared < 2 || dice < least_similarity) return std::nullopt;
  if (differ_in_topic(left, right) || swaps_the_point(a, b) || qualify_differently(a, b)) {
    return std::nullopt;
  }
  // Sentences that disagree are one claim only when their words leave little doubt.
  const std::size_t fewer_own = std::min(left.own_words, right.own_words);
  const bool disagree = changed_number(a, b) || contradicts(a, b);
  const bool doubtful =
      fewer_own * 3 > left.shared_words || (left.own_in_subject > 0 && right.own_in_subject > 0);
  if (disagree && doubtful) return std::nullopt;
  return dice;
}

std::vector<std::string> shared_terms(const Wording& a, const Wording& b) {
  std::vector<std::string> shown;
  for (const Term& term : b.terms) {
    if (a.has(term.id)) shown.push_back(term.shown);
  }
  return shown;
}

bool contradicts(const Wording& a, const Wording& b) {
  const Denials left = denials_of(a, b);
  const Denials right = denials_of(b, a);
  const bool a_is_within_b = side_of(a, b).own_words == 0;
  const bool b_is_within_a = side_of(b, a).own_words == 0;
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
  if (!after.has_quantity()) return std::nullopt;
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

}  // namespace babelci::claims
