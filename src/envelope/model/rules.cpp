#include "envelope/model/rules.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::envelope {
namespace {

using Hits = std::vector<Rule::Hit>;

bool scores_less(const Claim& a, const Claim& b) { return a.score < b.score; }

const Claim& surest(const Envelope& e) {
  return *std::max_element(e.claims.begin(), e.claims.end(), scores_less);
}

const Claim& least_sure(const Envelope& e) {
  return *std::min_element(e.claims.begin(), e.claims.end(), scores_less);
}

bool is_degrading(const Envelope& e) {
  return e.trajectory && e.trajectory->direction == Direction::degrading;
}

bool sounds_surer_than_it_is(const Envelope& e) {
  return e.affect && e.affect->certainty > 0.5 && surest(e).score < 0.4;
}

Rule::Hit at_claim(const Envelope& e, const Claim& claim, std::string_view circumstance) {
  return {json::item_path("$.confidence", static_cast<std::size_t>(&claim - e.claims.data())),
          text::format("\"{}\" scores {} {}", text::excerpt(claim.assertion), claim.score,
                       circumstance)};
}

Hits claims_above(const Envelope& e, Basis basis, double ceiling) {
  Hits hits;
  for (const Claim& claim : e.claims) {
    if (claim.basis != basis || claim.score <= ceiling) continue;
    hits.push_back(at_claim(e, claim, text::format("on the basis {}", name(basis))));
  }
  return hits;
}

Hits confident_speculation(const Envelope& e) {
  if (e.intent != Intent::speculate || surest(e).score < 0.7) return {};
  return {at_claim(e, surest(e), "in an envelope that only speculates")};
}

Hits unfounded_request(const Envelope& e) {
  if (e.intent != Intent::request_action || least_sure(e).score > 0.3 || !e.grounds.empty()) {
    return {};
  }
  return {at_claim(e, least_sure(e), "in a request for action that gives no grounds")};
}

Hits overridable_regulations(const Envelope& e) {
  Hits hits;
  for (std::size_t i = 0; i < e.grounds.size(); ++i) {
    if (e.grounds[i].authority != Authority::regulatory || !e.grounds[i].overridable) continue;
    hits.push_back({json::item_path("$.grounds", i),
                    text::format("The regulation \"{}\" is marked as open to override",
                                 text::excerpt(e.grounds[i].constraint))});
  }
  return hits;
}

Hits negative_seq(const Envelope& e) {
  if (e.meta.seq >= 0) return {};
  return {{"$.meta.seq", text::format("The seq is {}", e.meta.seq)}};
}

Hits escalation_to_customer(const Envelope& e) {
  if (e.intent != Intent::escalate || e.audience != Register::customer_external) return {};
  return {{"$.register", "An escalation is addressed to a customer"}};
}

Hits misleading_tone(const Envelope& e) {
  if (!sounds_surer_than_it_is(e)) return {};
  return {{"$.affect.certainty", text::format("The certainty is {}, but no claim scores above {}",
                                              e.affect->certainty, surest(e).score)}};
}

Hits doubtful_information(const Envelope& e) {
  if (e.intent != Intent::inform || least_sure(e).score >= 0.5) return {};
  return {at_claim(e, least_sure(e), "but is sent as plain information")};
}

Hits understated_decline(const Envelope& e) {
  if (e.intent != Intent::inform || !is_degrading(e)) return {};
  return {{"$.trajectory.direction", "A worsening trend is sent as plain information"}};
}

Hits regulatory_without_grounds(const Envelope& e) {
  if (e.audience != Register::regulatory || !e.grounds.empty()) return {};
  return {{"$.register", "A regulatory message gives no grounds"}};
}

constexpr Rule rule_table[] = {
    {"M1", Severity::must, "the intent is SPECULATE and a claim scores 0.7 or more",
     "Lower the score, or choose another intent.", confident_speculation},
    {"M2", Severity::must,
     "the intent is REQUEST_ACTION, a claim scores 0.3 or less, and there are no grounds",
     "Add a ground, or find better evidence first.", unfounded_request},
    {"M3", Severity::must, "a REGULATORY ground may be overridden", "Set override to false.",
     overridable_regulations},
    {"M4", Severity::must, "a claim with an UNKNOWN basis, or none, scores above 0.5",
     "Name the basis, or score it 0.5 at most.",
     [](const Envelope& e) { return claims_above(e, Basis::unknown, 0.5); }},
    {"M5", Severity::must,
     "seq is negative; in an audit, also when it skips, repeats or runs against the clock",
     "Count from 0.", negative_seq},
    {"S1", Severity::should, "the intent is ESCALATE and the register is CUSTOMER_EXTERNAL",
     "Check that it is meant to leave the organisation.", escalation_to_customer},
    {"S2", Severity::should, "certainty is above 0.5 and every claim scores below 0.4",
     "Bring the tone and the scores into line.", misleading_tone},
    {"S3", Severity::should, "the intent is INFORM and a claim scores below 0.5",
     "Consider FLAG_RISK or SPECULATE.", doubtful_information},
    {"S4", Severity::should, "the intent is INFORM and the trajectory is DEGRADING",
     "Consider FLAG_RISK or ESCALATE.", understated_decline},
    {"S5", Severity::should, "the register is REGULATORY and there are no grounds",
     "Name the rule that applies.", regulatory_without_grounds},
    {"S6", Severity::should, "a DERIVED claim scores above 0.8",
     "Check it against data, or score it 0.8 at most.",
     [](const Envelope& e) { return claims_above(e, Basis::derived, 0.8); }},
};

bool is_calm_alert(const Envelope& e) {
  return e.intent == Intent::flag_risk && surest(e).score >= 0.8 && e.affect &&
         e.affect->activation < 0 && e.affect->certainty > 0;
}

bool is_reluctant_escalation(const Envelope& e) {
  return e.intent == Intent::escalate && e.affect && e.affect->expansion < -0.3 &&
         e.affect->certainty < -0.3 && e.trajectory &&
         e.trajectory->prior_handoffs.value_or(0) >= 2;
}

bool is_confident_delegation(const Envelope& e) {
  const auto is_policy = [](const Ground& ground) { return ground.authority == Authority::policy; };
  return e.intent == Intent::delegate && least_sure(e).score >= 0.9 && e.affect &&
         e.affect->certainty >= 0.6 && std::any_of(e.grounds.begin(), e.grounds.end(), is_policy);
}

bool is_loaded_inform(const Envelope& e) {
  return e.intent == Intent::inform && e.audience == Register::board_facing && is_degrading(e);
}

constexpr PatternRule pattern_table[] = {
    {"CALM_ALERT", 0.7,
     "FLAG_RISK, a claim at 0.8 or more, activation below 0 and certainty above 0",
     "The risk is well supported, although the tone is calm.", is_calm_alert},
    {"RELUCTANT_ESCALATION", 0.75,
     "ESCALATE, expansion and certainty below -0.3, and two or more prior handoffs",
     "The matter was passed round, and is raised as a last resort.", is_reluctant_escalation},
    {"CONFIDENT_DELEGATION", 0.8,
     "DELEGATE, every claim at 0.9 or more, a POLICY ground and certainty of 0.6 or more",
     "The sender sees the question as settled, and wants the work done.", is_confident_delegation},
    {"LOADED_INFORM", 0.7, "INFORM, BOARD_FACING and a DEGRADING trajectory",
     "Bad news reaches the board as a routine update.", is_loaded_inform},
    {"CONTRADICTION_SIGNAL", 0.65, "certainty above 0.5 and every claim below 0.4",
     "The sender sounds surer than any of its claims.", sounds_surer_than_it_is},
};

}  // namespace

std::string_view name(Severity severity) { return severity == Severity::must ? "MUST" : "SHOULD"; }

std::span<const Rule> rules() { return rule_table; }
std::span<const PatternRule> patterns() { return pattern_table; }

std::string_view fires_when(std::string_view rule) {
  for (const Rule& known : rule_table) {
    if (known.id == rule) return known.fires_when;
  }
  return structure_fires_when;
}

Report check(const Reading& reading) {
  Report report;
  for (const Error& problem : reading.problems) {
    report.errors.push_back(structure_violation(problem));
  }
  if (!report.valid()) return report;
  for (const Rule& rule : rule_table) {
    std::vector<Violation>& list =
        rule.severity == Severity::must ? report.errors : report.warnings;
    for (Rule::Hit& hit : rule.find(reading.envelope)) {
      list.push_back(
          {std::string(rule.id), text::format("{}. {}", hit.fact, rule.cure), std::move(hit.path)});
    }
  }
  for (const PatternRule& pattern : pattern_table) {
    if (!pattern.applies(reading.envelope)) continue;
    report.patterns.push_back(
        {std::string(pattern.name), std::string(pattern.meaning), pattern.confidence});
  }
  return report;
}

Report check(const json::Value& value) { return check(read_leniently(value)); }
Report check(const Envelope& envelope) { return check(to_json(envelope)); }

}  // namespace babelci::envelope
