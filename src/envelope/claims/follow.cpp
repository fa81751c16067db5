#include "envelope/claims/follow.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/text/text.hpp"
#include "envelope/claims/changes.hpp"
#include "envelope/claims/compare.hpp"
#include "envelope/claims/index.hpp"

namespace babelci::claims {
namespace {

/// Equal for sentences that differ only in case, punctuation, inflection, fillers and hedges.
std::string key_of(const Mention& mention) {
  std::string key;
  for (const Term& term : mention.wording.terms) {
    key.append(reinterpret_cast<const char*>(&term.id), sizeof term.id);
    key += static_cast<char>((term.is_negative() ? 1 : 0) + (term.minus ? 2 : 0));
  }
  // A sentence of nothing but fillers can only be told by its text.
  return key.empty() ? "=" + text::ascii_lower(text::trim(mention.claim->assertion)) : key;
}

class Follower {
 public:
  /// Ids and repeated wordings are settled first, so that a looser match cannot take their trail.
  void add_hop(std::vector<Mention> mentions) {
    const std::size_t hop = mentions.front().hop;
    // Only now, because two claims of one envelope are not rewordings of each other.
    for (const Place place : std::exchange(new_wordings_, {})) index_.add(at(place).wording, place);
    mentions = left_over(std::move(mentions), &Follower::join_by_id);
    mentions = left_over(std::move(mentions), &Follower::join_by_wording);
    std::vector<bool> joined(mentions.size());
    std::vector<bool> cut_short(mentions.size());
    for (const Offer& offer : offers_for(mentions, cut_short)) {
      if (joined[offer.mention] || result_.trails[offer.place.trail].back().hop == hop) continue;
      joined[offer.mention] = true;
      join(mentions[offer.mention], offer.place, Link::Method::shared_terms, offer.similarity);
    }
    for (std::size_t i = 0; i < mentions.size(); ++i) {
      if (joined[i] || join_by_id(mentions[i]) || join_by_wording(mentions[i])) continue;
      result_.searches_cut_short += cut_short[i] ? 1 : 0;
      result_.trails.emplace_back();
      append(mentions[i], result_.trails.size() - 1);
    }
  }

  Trails take() { return std::move(result_); }

 private:
  struct Offer {
    std::size_t mention;
    Place place;
    double similarity;
    bool contradicts;
  };

  const Mention& at(Place place) const { return result_.trails[place.trail][place.mention]; }

  std::vector<Mention> left_over(std::vector<Mention> mentions, bool (Follower::*joins)(Mention&)) {
    std::size_t left = 0;
    for (Mention& mention : mentions) {
      if (!(this->*joins)(mention)) std::swap(mentions[left++], mention);
    }
    mentions.resize(left);
    return mentions;
  }

  bool join_by_id(Mention& mention) {
    const auto known = mention.claim->id ? by_id_.find(*mention.claim->id) : by_id_.end();
    if (known == by_id_.end()) return false;
    join(mention, known->second, Link::Method::id, 1);
    return true;
  }

  bool join_by_wording(Mention& mention) {
    const auto known = by_wording_.find(key_of(mention));
    if (!known) return false;
    const Place place = latest_of_wording_[*known];
    // A sender that gives two claims different ids has said that they differ.
    const Mention& last = result_.trails[place.trail].back();
    if (last.hop == mention.hop && last.claim->id && mention.claim->id) return false;
    join(mention, place, Link::Method::same_terms, 1);
    return true;
  }

  /// The links that could be made, best first. Of equals, the one that agrees and is latest wins.
  std::vector<Offer> offers_for(const std::vector<Mention>& mentions,
                                std::vector<bool>& cut_short) const {
    std::vector<Offer> offers;
    for (std::size_t i = 0; i < mentions.size(); ++i) {
      const Index::Found found = index_.candidates(mentions[i].wording);
      cut_short[i] = found.cut_short;
      for (const Place place : found.places) {
        const Wording& earlier = at(place).wording;
        if (const auto alike = similarity(earlier, mentions[i].wording)) {
          offers.push_back({i, place, *alike, contradicts(earlier, mentions[i].wording)});
        }
      }
    }
    std::stable_sort(offers.begin(), offers.end(), [&](const Offer& a, const Offer& b) {
      if (a.similarity != b.similarity) return a.similarity > b.similarity;
      if (a.contradicts != b.contradicts) return b.contradicts;
      return at(a.place).hop > at(b.place).hop;
    });
    return offers;
  }

  void join(Mention& mention, Place place, Link::Method method, double alike) {
    mention.link = Link{method, place.mention, alike};
    append(mention, place.trail);
  }

  void append(Mention& mention, std::size_t trail) {
    const Place place{trail, result_.trails[trail].size()};
    if (mention.claim->id) by_id_[*mention.claim->id] = place;
    const std::uint32_t wording = by_wording_.at(key_of(mention), by_wording_.size());
    if (wording == latest_of_wording_.size()) {
      latest_of_wording_.emplace_back();
      new_wordings_.push_back(place);
    }
    latest_of_wording_[wording] = place;
    result_.trails[trail].push_back(std::move(mention));
  }

  Trails result_;
  Index index_;
  std::unordered_map<std::string_view, Place> by_id_;
  Fingerprints by_wording_;
  std::vector<Place> latest_of_wording_;
  std::vector<Place> new_wordings_;
};

}  // namespace

Trails follow(std::span<const envelope::Envelope* const> chain) {
  Vocabulary vocabulary;
  Follower follower;
  for (std::size_t hop = 0; hop < chain.size(); ++hop) {
    std::vector<Mention> mentions;
    mentions.reserve(chain[hop]->claims.size());
    for (const envelope::Claim& claim : chain[hop]->claims) {
      mentions.push_back({hop, &claim, vocabulary.read(claim.assertion)});
    }
    if (!mentions.empty()) follower.add_hop(std::move(mentions));
  }
  return follower.take();
}

}  // namespace babelci::claims
