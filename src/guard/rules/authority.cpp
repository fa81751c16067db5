#include "guard/rules/authority.hpp"

#include <algorithm>

namespace babelci::guard {
namespace {

template <class Item, class IsSame>
void add_new(std::vector<Item>& into, std::vector<Item> more, IsSame is_same) {
  for (Item& item : more) {
    if (std::none_of(into.begin(), into.end(),
                     [&](const Item& known) { return is_same(known, item); }))
      into.push_back(std::move(item));
  }
}

}  // namespace

Footing footing_of(const AuthorityFacts& facts) {
  using File = AuthorityFacts::File;
  if (facts.is_authorized) return Footing::authorized;
  const bool has_trusted = facts.trusted && facts.trusted_has_text;
  const bool is_strict =
      facts.may_lock_out && facts.trusted != Version::v0_2 && facts.version != Version::v0_2;
  if (facts.file == File::readable) {
    if (is_strict) return Footing::blocks_everything;
    return has_trusted ? Footing::stricter_of_two : Footing::unauthorized_alone;
  }
  if (facts.file == File::absent && !facts.trusted) return Footing::none;
  if (is_strict && !facts.is_older_branch) return Footing::cannot_check;
  return has_trusted ? Footing::trusted_alone : Footing::built_in_alone;
}

Decision stricter(Decision a, Decision b) {
  if (b.verdict > a.verdict) std::swap(a, b);
  for (Claim& claim : b.claims) {
    const auto same = std::find_if(a.claims.begin(), a.claims.end(), [&](const Claim& known) {
      return known.action == claim.action;
    });
    if (same == a.claims.end()) {
      a.claims.push_back(std::move(claim));
      continue;
    }
    same->once = same->once || claim.once;
    same->approval = std::max(same->approval, claim.approval);
  }
  add_new(a.warnings, std::move(b.warnings),
          [](const Reason& x, const Reason& y) { return x.rule == y.rule; });
  add_new(a.saves, std::move(b.saves),
          [](const Save& x, const Save& y) { return x.takes_the_same_as(y); });
  if (a.verdict != b.verdict) return a;
  add_new(a.rules, std::move(b.rules), std::equal_to<>());
  add_new(a.reasons, std::move(b.reasons), [](const Reason& x, const Reason& y) {
    return x.rule == y.rule && x.message == y.message;
  });
  return a;
}

void tighten(PlanReview& review, PlanReview other) {
  for (std::size_t i = 0; i < review.steps.size(); ++i)
    review.steps[i] = stricter(std::move(review.steps[i]), std::move(other.steps[i]));
  add_new(review.unreached, std::move(other.unreached),
          [](const Criterion& x, const Criterion& y) { return x.id == y.id; });
}

}  // namespace babelci::guard
