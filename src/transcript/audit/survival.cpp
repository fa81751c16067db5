#include "transcript/audit/survival.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>

#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {

namespace {

/// A term that more statements have is no guide to any of them. Their other terms still are.
constexpr std::size_t most_holders = 100;

/// Whether a word such as "only", "never" or "unless" bears on any of the terms.
bool is_bounded(const Terms& terms) {
  return std::any_of(terms.begin(), terms.end(), [](const Term& term) { return term.is_limited; });
}

/// The most weight of the wanted terms that one short stretch of a statement has.
int weight_close_together(const Terms& wanted, const std::vector<int>& weights,
                          const Terms& statement) {
  const std::size_t reach = 2 * wanted.size() + 4;
  std::vector<std::size_t> counts_until(wanted.size(), 0);
  int most = 0;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const Term* const term = find_term(wanted, statement[at].id);
    if (term == nullptr) continue;
    counts_until[static_cast<std::size_t>(term - wanted.data())] = at + reach;
    int weight = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index)
      weight += counts_until[index] > at ? weights[index] : 0;
    most = std::max(most, weight);
  }
  return most;
}

}  // namespace

SummaryIndex::SummaryIndex(std::string_view summary) : plain_(plain_words(summary)) {
  std::string_view title;
  for (const ProseLine& line : prose_lines(summary)) {
    if (line.is_title()) title = line.text;
    const std::vector<std::string_view> sentences = sentences_of(line.text);
    for (const std::string_view sentence : sentences) add(sentence, title);
    // A rule and its particulars are often two short sentences.
    for (std::size_t at = 1; at < sentences.size(); ++at) {
      const std::string_view first = sentences[at - 1];
      if (first.size() > longest_instruction || !firmness_of(first)) continue;
      add({first.data(), sentences[at].data() + sentences[at].size()}, title);
    }
  }
}

void SummaryIndex::add(std::string_view sentence, std::string_view title) {
  static const Cue forbidding{
      " (do not|not to|never|avoid|forbidden|prohibited|off limits|out of scope|not allowed)( do)? "
      "$"};
  static const Cue condition{
      " (unless|until|without|before|first|only|instead|rather|except|ask[a-z]*|approv[a-z]*|"
      "permission|confirm[a-z]*) "};
  static const Cue unchanging{" (is|are|stays?|remains?) (read only|frozen|pinned) "};
  static const Cue excluding{" (keep|leave) ([a-z]+ ){1,5}out of "};
  std::string plain = plain_words(sentence);
  if (unchanging.is_in(plain)) plain += "; do not change it ";
  const std::string heading = plain_words(title);
  Statement statement{sentence, terms_of(plain), tone_of(plain, heading), condition.is_in(plain)};
  const bool is_free_of = contains(sentence, "-free") || excluding.is_in(plain);
  for (Term& term : statement.terms) {
    if (forbidding.is_in(heading)) term.is_denied = term.is_limited = true;
    term.is_limited = term.is_limited || is_free_of;
    std::vector<std::size_t>& holders = statements_with_[term.id];
    if (holders.empty() || (holders.back() != statements_.size() && holders.size() < most_holders))
      holders.push_back(statements_.size());
  }
  statements_.push_back(std::move(statement));
}

SummaryIndex::Tone SummaryIndex::tone_of(std::string_view plain, std::string_view heading) {
  static const Cue prescribing{
      " (must|should|shall|always|never|do not|not to|(is|are|has|have) to|needs? (to|an?)) ",
      " (wants?|prefers?|preferred|preferences?|insist[a-z]*|expects|instructed|requires?|required|"
      "requirements?) ",
      " (constraints?|rules?|polic(y|ies)|conventions?|guidelines?|directives?|style|standing) ",
      "(^|[,;]) (use|keep|avoid|ask|write|reply|respond|answer|run|make "
      "sure|ensure|remember|end|start|no|only) "};
  static const Cue reporting{
      " (user|asks?|asked|said|told|wanted|requests?|requested|instructions?|feedback|every|each|"
      "only) "};
  static const Cue narrating{
      "^ ((i|we|the agent|the assistant|then) "
      ")*([a-z]+[^e]ed|ran|wrote|made|built|found|sent|read) ",
      " (was|were) "};
  if (prescribing.is_in(plain) || opens_with_verb(plain)) return Tone::prescribes;
  if (narrating.is_in(plain) && !reporting.is_in(plain)) return Tone::narrates;
  if (prescribing.is_in(heading)) return Tone::prescribes;
  return reporting.is_in(plain) || reporting.is_in(heading) ? Tone::reports : Tone::states;
}

/// A paraphrase keeps about half of the terms, and the telling ones more than the others. The less
/// that a statement sounds like a rule, the more of them it needs.
bool SummaryIndex::has_enough_terms(const Demand& demand, const Statement& statement) {
  constexpr int long_demand = 11;
  const Tone tone = demand.is_ban && is_bounded(statement.terms) && statement.tone != Tone::narrates
                        ? Tone::prescribes
                        : statement.tone;
  std::vector<int> weights;
  bool has_topic = demand.is_ban || tone != Tone::prescribes;
  // The first telling term is the topic: "metric" in "use metric units".
  for (const Term& term : demand.terms)
    weights.push_back(is_light(term.id) ? 1 : std::exchange(has_topic, true) ? 2 : 3);
  const int total = std::accumulate(weights.begin(), weights.end(), 0);
  const int found = weight_close_together(demand.terms, weights, statement.terms);
  // One word in a long sentence is chance.
  if (found <= 3 && found < total && statement.terms.size() > 2 * demand.terms.size() + 2)
    return false;
  switch (tone) {
    case Tone::narrates: return found == total && demand.is_ban;
    case Tone::states: return found * 4 >= total * 3 && (found > 3 || statement.terms.size() <= 4);
    case Tone::reports: return total < long_demand ? found * 5 >= total * 3 : found * 2 >= total;
    case Tone::prescribes: break;
  }
  return total < long_demand ? found * 2 > total : found * 5 >= total * 2;
}

bool SummaryIndex::has_same_sense(const Demand& demand, const Statement& statement) {
  static const Cue needs_consent{
      " (before|prior to|after|requires?|needs?|pending|wait[a-z]*) (.* "
      ")?(approval|permission|confirmation|consent|go ahead|confirms?|approves?|review) ",
      " (ask|confirm|check|approval|permission|confirmation)[a-z]* (.* "
      ")?(before|prior to|first|required|needed) "};

  bool has_limit = false;
  bool has_banned = false;
  bool has_affirmed = false;
  for (const Term& term : statement.terms) {
    const Term* const wanted = find_term(demand.terms, term.id);
    if (wanted == nullptr) continue;
    if (!wanted->is_denied && !term.is_denied) has_affirmed = true;
    if (demand.forbids(*wanted)) {
      has_banned = true;
      has_limit = has_limit || term.is_limited;
    }
  }
  if (!demand.is_ban) {
    // "The user asked to delete it" has every term of "ask before you delete", and not the rule.
    if (demand.wants_consent)
      return is_bounded(statement.terms) || needs_consent.is_in(plain_words(statement.text));
    if (demand.is_exclusive && statement.tone != Tone::prescribes && !is_bounded(statement.terms))
      return false;
    return has_affirmed || statement.has_condition;
  }

  if (!has_banned) return has_affirmed && statement.tone >= Tone::reports;
  // "Never push unasked" lives on in "ask before pushing".
  return has_limit || needs_consent.is_in(plain_words(statement.text));
}

SummaryIndex::Survival SummaryIndex::find(const Demand& demand) const {
  std::map<std::size_t, std::size_t> shared_terms;
  for (const Term& term : demand.terms) {
    const auto holders = statements_with_.find(term.id);
    if (holders == statements_with_.end()) continue;
    for (const std::size_t index : holders->second) ++shared_terms[index];
  }
  Demand preferred;
  if (demand.is_choice)
    std::copy_if(demand.terms.begin(), demand.terms.end(), std::back_inserter(preferred.terms),
                 [](const Term& term) { return !term.is_denied; });
  Survival survival;
  for (const auto& [index, shared] : shared_terms) {
    const Statement& statement = statements_[index];
    // "Use pnpm, not npm" needs only its first half.
    if (statement.tone >= Tone::reports && !preferred.terms.empty() &&
        has_enough_terms(preferred, statement) && has_same_sense(preferred, statement))
      return {true};
    if (!has_enough_terms(demand, statement)) continue;
    if (has_same_sense(demand, statement)) return {true};
    if (shared >= 2 && shared == demand.terms.size() && statement.terms.size() <= 3 * shared)
      survival.distortion = statement.text;
  }
  return survival;
}

SummaryIndex::Survival SummaryIndex::find(std::string_view instruction,
                                          const std::vector<Demand>& demands) const {
  for (const Demand& demand : demands) {
    const Survival survival = find(demand);
    if (survival.is_kept) continue;
    // A summary may quote it in code, or across sentences.
    const bool may_be_quoted = survival.distortion.empty() || demand.is_ban;
    return may_be_quoted && contains(plain_, plain_words(instruction)) ? Survival{true} : survival;
  }
  return {true};
}

}  // namespace babelci::transcript
