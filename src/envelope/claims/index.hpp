#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "envelope/claims/wording.hpp"

namespace babelci::claims {

/// Where a mention is kept.
struct Place {
  std::size_t trail;
  std::size_t mention;
};

/// Finds the earlier wordings that are worth comparing with a new one, in bounded time.
class Index {
 public:
  static constexpr std::size_t most_looked_at = 512;
  static constexpr std::size_t most_proposed = 64;

  struct Found {
    std::vector<Place> places{};
    bool cut_short = false;  ///< A limit kept some from being tried.
  };

  void add(const Wording& wording, Place place);
  Found candidates(const Wording& wording) const;

 private:
  /// Enough of a wording to rule most of them out without fetching it from memory.
  struct Posting {
    std::bitset<128> term_bits;
    std::uint32_t terms;
    std::uint32_t place;
  };
  using Postings = std::vector<Posting>;

  std::vector<const Postings*> lists_to_search(const Wording& wording) const;

  std::vector<Place> places_;
  std::vector<Postings> by_term_;
  /// The latest wording with each sequence of words, for one that changes only the numbers.
  Fingerprints by_words_;
};

}  // namespace babelci::claims
