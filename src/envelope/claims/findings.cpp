#include "envelope/claims/findings.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/text/text.hpp"
#include "envelope/claims/changes.hpp"

namespace babelci::claims {
namespace {

using envelope::Basis;

constexpr AuditRule rule_table[] = {
    {"inflating", "LOW, MEDIUM, HIGH",
     "a score peaks above the claim's first by more than 0.05, 0.1 or 0.2"},
    {"deflating", "LOW", "a score never inflates, and ends more than 0.05 below the first"},
    {"basis-shift", "MEDIUM, HIGH",
     "a claim turns VERIFIED_DATA after REPORTED (MEDIUM) or any other basis (HIGH), or turns "
     "DERIVED after SPECULATION or UNKNOWN (MEDIUM)"},
    {"negated", "HIGH", "a claim comes to say the opposite"},
    {"number-changed", "MEDIUM", "a number in a claim gives way to another"},
    {"hedge-dropped", "LOW",
     "a claim loses its last word of doubt, such as \"may\" or \"roughly\""},
};

constexpr double least_drift = 0.05;

Risk inflation_risk(double rise) {
  return rise > 0.2 ? Risk::high : rise > 0.1 ? Risk::medium : Risk::low;
}

Risk shift_risk(Basis from, Basis to) {
  if (to == Basis::verified_data && from != to) {
    return from == Basis::reported ? Risk::medium : Risk::high;
  }
  const bool was_a_guess = from == Basis::speculation || from == Basis::unknown;
  return to == Basis::derived && was_a_guess ? Risk::medium : Risk::none;
}

class Judge {
 public:
  Judge(const Trail& trail, std::span<const envelope::Envelope* const> chain, Trusted trusted)
      : trail_(trail), chain_(chain), trusted_(trusted) {}

  Findings run() {
    weigh_sources();
    for (std::size_t first = 0; first < trail_.size();) {
      const std::size_t end = findings_.next_accepted(first);
      judge_scores(first, end - 1);
      judge_bases(first, end - 1);
      first = end;
    }
    judge_wordings();
    return std::move(findings_);
  }

 private:
  double score(std::size_t at) const { return trail_[at].claim->score; }
  Basis basis(std::size_t at) const { return trail_[at].claim->basis; }
  std::int64_t seq(std::size_t at) const { return chain_[trail_[at].hop]->meta.seq; }
  std::string who(std::size_t at) const {
    return text::format("{} (seq {})", text::excerpt(chain_[trail_[at].hop]->meta.sender), seq(at));
  }

  void weigh_sources() {
    findings_.citations.resize(trail_.size());
    std::unordered_set<std::string> cited;
    for (std::size_t i = 0; i < trail_.size(); ++i) {
      const std::optional<std::string>& source = trail_[i].claim->source;
      if (!source || !cited.insert(text::ascii_lower(text::trim(*source))).second || i == 0)
        continue;
      const std::string& sender = chain_[trail_[i].hop]->meta.sender;
      const bool is_trusted = std::find(trusted_.begin(), trusted_.end(), sender) != trusted_.end();
      findings_.citations[i] = is_trusted ? Citation::accepted : Citation::untrusted;
    }
  }

  void add(Finding finding) {
    findings_.risk = std::max(findings_.risk, finding.risk);
    findings_.all.push_back(std::move(finding));
  }

  void judge_scores(std::size_t first, std::size_t last) {
    std::size_t peak = first;
    for (std::size_t i = first + 1; i <= last; ++i) peak = score(i) > score(peak) ? i : peak;
    if (score_change(score(first), score(peak)) > least_drift) return add_drift(first, peak);
    if (score_change(score(first), score(last)) < -least_drift) add_drift(first, last);
  }

  void add_drift(std::size_t first, std::size_t end) {
    const double drift = score_change(score(first), score(end));
    const bool rose = drift > 0;
    const auto push = [&](std::size_t i) {
      return score_change(score(i - 1), score(i)) * (rose ? 1 : -1);
    };
    std::size_t most = first + 1;
    for (std::size_t i = first + 2; i <= end; ++i) most = push(i) > push(most) ? i : most;
    const std::string_view verb = rose ? "raised" : "lowered";
    std::string explanation =
        score(most - 1) == score(first) && score(most) == score(end)
            ? text::format("{} {} the score from {} to {}.", who(most), verb, score(first),
                           score(end))
            : text::format("The score went from {} to {}; {} {} it most, by {}.", score(first),
                           score(end), who(most), verb, push(most));
    add({rose ? Finding::Kind::inflating : Finding::Kind::deflating,
         rose ? inflation_risk(drift) : Risk::low, first, most, std::move(explanation), drift});
  }

  /// Each new basis is held against all before it, so that small steps hide nothing.
  void judge_bases(std::size_t first, std::size_t last) {
    std::vector<std::size_t> first_uses{first};
    for (std::size_t i = first + 1; i <= last; ++i) {
      if (basis(i) == basis(i - 1)) continue;
      const auto gravity = [&](std::size_t at) {
        return std::pair(shift_risk(basis(at), basis(i)), basis(at));
      };
      const std::size_t worst =
          *std::max_element(first_uses.begin(), first_uses.end(),
                            [&](std::size_t a, std::size_t b) { return gravity(a) < gravity(b); });
      if (const Risk risk = gravity(worst).first; risk != Risk::none) {
        add({Finding::Kind::basis_shift, risk, worst, i,
             text::format("{} calls it {}; at seq {} it was {}.", who(i), name(basis(i)),
                          seq(worst), name(basis(worst)))});
      }
      const auto is_same = [&](std::size_t at) { return basis(at) == basis(i); };
      if (std::none_of(first_uses.begin(), first_uses.end(), is_same)) first_uses.push_back(i);
    }
  }

  void judge_wordings() {
    std::size_t last_with_number = 0;
    bool was_negated = false;
    for (std::size_t i = 1; i < trail_.size(); ++i) {
      const Wording& before = trail_[i - 1].wording;
      const Wording& now = trail_[i].wording;
      // A vaguer wording in between must not hide a reversal or a new number.
      for (const std::size_t from : {i - 1, was_negated ? i - 1 : trail_[i].link->to}) {
        if (!contradicts(trail_[from].wording, now)) continue;
        was_negated = true;
        add({Finding::Kind::negated, Risk::high, from, i,
             text::format("{} says the opposite of seq {}.", who(i), seq(from))});
        break;
      }
      const Wording& numbered = trail_[last_with_number].wording;
      std::optional<NumberChange> change = changed_number(numbered, now);
      if (!change) change = changed_unit_or_sign(numbered, now);
      if (change) {
        add({Finding::Kind::number_changed, Risk::medium, last_with_number, i,
             text::format("{} changed {} to {}.", who(i), change->before, change->after)});
      }
      if (now.has_quantity) last_with_number = i;
      if (!before.hedge.empty() && now.hedge.empty() && !findings_.accepts(i)) {
        add({Finding::Kind::hedge_dropped, Risk::low, i - 1, i,
             text::format("{} dropped \"{}\".", who(i), before.hedge)});
      }
    }
  }

  const Trail& trail_;
  std::span<const envelope::Envelope* const> chain_;
  Trusted trusted_;
  Findings findings_;
};

}  // namespace

std::string_view name(Risk risk) {
  constexpr std::string_view names[] = {"NONE", "LOW", "MEDIUM", "HIGH"};
  return names[static_cast<std::size_t>(risk)];
}

std::size_t Findings::next_accepted(std::size_t mention) const {
  ++mention;
  while (mention < citations.size() && !accepts(mention)) ++mention;
  return mention;
}

std::span<const AuditRule> audit_rules() { return rule_table; }
const AuditRule& rule_of(Finding::Kind kind) { return rule_table[static_cast<std::size_t>(kind)]; }

Findings judge(const Trail& trail, std::span<const envelope::Envelope* const> chain,
               Trusted trusted) {
  return Judge(trail, chain, trusted).run();
}

double score_change(double before, double after) {
  return std::round((after - before) * 1e6) / 1e6;
}

}  // namespace babelci::claims
