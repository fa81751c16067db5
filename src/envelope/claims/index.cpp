#include "envelope/claims/index.hpp"

#include <algorithm>

#include "envelope/claims/compare.hpp"

namespace babelci::claims {
namespace {

/// A bit for each term, so that two wordings can share no more terms than their bits allow.
std::bitset<128> term_bits(const Wording& wording) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::bitset<128> bits;
  for (const TermId id : wording.ids) bits.set(id * golden_ratio >> 57U);
  return bits;
}

std::string key_of_words(const Wording& wording) {
  std::string key;
  for (const Term& term : wording.terms) {
    if (!term.is_quantity()) key.append(reinterpret_cast<const char*>(&term.id), sizeof term.id);
  }
  return key;
}

}  // namespace

void Index::add(const Wording& wording, Place place) {
  if (wording.ids.empty()) return;
  const Posting posting{term_bits(wording), static_cast<std::uint32_t>(wording.ids.size()),
                        static_cast<std::uint32_t>(places_.size())};
  places_.push_back(place);
  if (by_term_.size() <= wording.ids.back()) by_term_.resize(wording.ids.back() + 1);
  for (const TermId id : wording.ids) by_term_[id].push_back(posting);
  by_words_.at(key_of_words(wording), 0) = posting.place;
}

/// Rarest first. A match shares several terms, so the commonest lists hold none that the others
/// lack.
std::vector<const Index::Postings*> Index::lists_to_search(const Wording& wording) const {
  std::vector<const Postings*> lists;
  for (const TermId id : wording.ids) {
    if (id < by_term_.size() && !by_term_[id].empty()) lists.push_back(&by_term_[id]);
  }
  std::sort(lists.begin(), lists.end(), [](const Postings* a, const Postings* b) {
    return std::pair(a->size(), a) < std::pair(b->size(), b);
  });
  const auto least_shared =
      std::max<std::size_t>(2, static_cast<std::size_t>(static_cast<double>(wording.ids.size()) *
                                                        least_similarity / (2 - least_similarity)));
  lists.resize(lists.size() - std::min(lists.size(), least_shared - 1));
  return lists;
}

Index::Found Index::candidates(const Wording& wording) const {
  const std::bitset<128> bits = term_bits(wording);
  const std::size_t hidden = wording.ids.size() - bits.count();
  const auto could_match = [&](const Posting& posting) {
    const std::size_t most_shared = hidden + (bits & posting.term_bits).count();
    return 2 * static_cast<double>(most_shared) >=
           least_similarity * static_cast<double>(wording.ids.size() + posting.terms);
  };
  Found found;
  std::vector<std::uint32_t> proposed;
  const auto propose = [&](std::uint32_t place) {
    if (std::find(proposed.begin(), proposed.end(), place) != proposed.end()) return;
    proposed.push_back(place);
    found.places.push_back(places_[place]);
  };
  if (const auto alike = by_words_.find(key_of_words(wording))) propose(*alike);
  std::size_t looked_at = 0;
  for (const Postings* const list : lists_to_search(wording)) {
    for (std::size_t left = list->size(); left > 0; --left) {
      const Posting& posting = (*list)[left - 1];
      found.cut_short = ++looked_at > most_looked_at || proposed.size() == most_proposed;
      if (found.cut_short) return found;
      if (could_match(posting)) propose(posting.place);
    }
  }
  return found;
}

}  // namespace babelci::claims
