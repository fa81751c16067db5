#include "envelope/claims/compare.hpp"

#include <algorithm>
#include <tuple>

#include "envelope/claims/changes.hpp"

namespace babelci::claims {
namespace {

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
      side.own_year |= !shared && term.unit == year_unit;
      side.own_measure |= !shared && term.unit != year_unit;
      continue;
    }
    if (shared) {
      ++side.shared_words;
      if (term.in_subject) ++side.shared_in_subject;
    } else {
      ++side.own_words;
      if (term.in_subject) ++side.own_in_subject;
    }
    side.shared_in_main_clause += shared && !term.subordinate ? 1 : 0;
    side.own_name = side.own_name || (!shared && term.kind == Term::Kind::name);
    side.own_label = side.own_label || (!shared && term.kind == Term::Kind::label);
  }
  return side;
}

std::size_t count_shared(const Wording& a, const Wording& b) {
  return static_cast<std::size_t>(
      std::count_if(a.ids.begin(), a.ids.end(), [&](TermId id) { return b.has(id); }));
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
  if (x.kind == Term::Kind::pair || (x.in_subject && y.in_subject)) return true;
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

  bool operator<(const Qualifier& other) const {
    return std::tie(qualified, is_number, is_decisive) <
           std::tie(other.qualified, other.is_number, other.is_decisive);
  }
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
      const bool is_label = second.kind == Term::Kind::label;
      if (is_label || (second.is_quantity() && second.unit.empty())) {
        found.push_back({first.id, true, is_label});
      }
    } else if (!first.is_quantity() && !second.is_quantity() && could_qualify(first)) {
      found.push_back({second.id, false, second.in_subject || first.kind == Term::Kind::name});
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

/// One wording gives a figure for something of its own, and the other says something else. With no
/// figure or verb in common they share only a topic: "the new menu is dull", "the new menu cut
/// waste by 9%".
bool measure_something_else(const Wording& a, const Wording& b, const Side& left,
                            const Side& right) {
  const auto measures = [](const Side& side, const Side& other) {
    return side.own_measure && side.own_words >= 2 && other.own_words >= 1;
  };
  if (!measures(left, right) && !measures(right, left)) return false;
  const auto shares_point = [](const Wording& wording, const Wording& other) {
    return std::any_of(wording.terms.begin(), wording.terms.end(), [&](const Term& term) {
      return (term.is_quantity() || term.is_verb) && other.has(term.id);
    });
  };
  return !shares_point(a, b) && !shares_point(b, a);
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

}  // namespace

std::optional<double> similarity(const Wording& a, const Wording& b) {
  const auto total = static_cast<double>(a.ids.size() + b.ids.size());
  const auto shorter = static_cast<double>(std::min(a.ids.size(), b.ids.size()));
  if (shorter == 0 || 2 * shorter < least_similarity * total) return std::nullopt;
  const std::size_t shared = count_shared(a, b);
  const double dice = 2 * static_cast<double>(shared) / total;
  // Only changed numbers excuse so little in common.
  const bool has_little_in_common = shared < 2 || dice < least_similarity;
  if (has_little_in_common && a.ids != b.ids && !a.has_quantity && !b.has_quantity)
    return std::nullopt;

  const Side left = side_of(a, b);
  const Side right = side_of(b, a);
  if (left.shared_words > 0 && left.own_words + right.own_words == 0) {
    return cover_other_years(left, right) ? std::nullopt : std::optional(dice);
  }
  if (has_little_in_common) return std::nullopt;
  if (differ_in_topic(left, right) || swaps_the_point(a, b) || qualify_differently(a, b)) {
    return std::nullopt;
  }
  constexpr double beyond_a_topic = 0.7;
  if (dice < beyond_a_topic && measure_something_else(a, b, left, right)) return std::nullopt;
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

}  // namespace babelci::claims
