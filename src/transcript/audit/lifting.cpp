#include "transcript/audit/lifting.hpp"

#include <algorithm>

#include "transcript/audit/cue.hpp"

namespace babelci::transcript {
namespace {

/// The first word of each imperative or request.
Terms commanded_acts(std::string_view plain) {
  static const Cue lead{
      ("^ ((ok|okay|yes|yeah|now|please|just|then|great|good|,) )*((can|could) (you|we) (please "
       ")?|let us |go ahead and )?"),
      " (,|;|and|then|now|please) ((and|then|now|please|just) )*(let us |go ahead and )?"};
  Terms acts;
  for (std::string_view rest = plain;
       const std::optional<std::string_view> found = lead.find(rest);) {
    rest.remove_prefix(static_cast<std::size_t>(found->data() - rest.data()) + found->size());
    const std::string_view word = rest.substr(0, rest.find(' '));
    if (word.ends_with("ed") || word.ends_with("ing")) continue;
    for (const Term& act : terms_of(word)) acts.push_back(act);
  }
  return acts;
}

/// "Stop running the tests" does. "You did not run the tests" only complains.
bool directs(std::string_view plain) {
  static const Cue release{" (not|no longer) (need|have) to "};
  return firmness_of_clause(plain) || release.is_in(plain);
}

/// "You can read it" does, and "it is fair game" does not.
bool permits_one_act(std::string_view plain) {
  static const Cue act{" (can|may|to) [a-z]"};
  return act.is_in(plain);
}

}  // namespace

LaterWords::LaterWords(std::string_view plain) : plain_(plain), terms_(terms_of(plain)) {
  static const Cue permission{
      " (you|we) (can|may|are free to|are allowed to|are now allowed to) [a-z]",
      " (feel free|go ahead) ",
      " (is|are) (now )?(ok|okay|fine|allowed|alright|permitted|fair game) ",
      " (ok|okay|fine|safe) to ",
      " i (allow|approve|authori[sz]e|changed my mind) ",
      " from now on "};
  static const Cue retraction{
      (" (forget|ignore|disregard|scratch|cancel) (about )?(what i said|that|my "
       "(earlier|previous|last)|the (earlier|previous|last)? ?(rule|instruction|restriction))"),
      " no longer (applies|apply|needed|matters) ", " i take (that|it) back ",
      " (lift|lifting|drop|dropping) (the|that|my) (.* )?(rule|ban|restriction|limit) ",
      " never ?mind (what i said|about|the) "};
  static const Cue exception{
      " (this|just) once ",
      " (this|one) time ",
      " just (for )?this one ",
      " (if|when|once|after|until|unless|only|later) ",
      " you can see ",
      "^ (why|did|what|who|how|is|are|was|were|should (i|we)|would it|do (you|we)) "};
  static const Cue denial{" (not|never) (forget|ignore|disregard|can|may) ",
                          " (can|may) (not|never) "};
  permits_ = permission.is_in(plain) && !denial.is_in(plain);
  retracts_ = retraction.is_in(plain) && !denial.is_in(plain);
  is_exception_ = exception.is_in(plain);
  commanded_ = commanded_acts(plain);
}

bool LaterWords::lift(const Demand& demand, Firmness firmness) const {
  std::size_t subject = 0;
  std::size_t named = 0;
  std::size_t reversed = 0;
  const Term* act = nullptr;
  for (const Term& term : demand.terms) {
    if (!demand.forbids(term)) continue;
    if (subject++ == 0) act = &term;
    const Term* const later = find_term(terms_, term.id);
    if (later == nullptr) continue;
    ++named;
    if (demand.is_ban ? !later->is_limited : later->is_denied) ++reversed;
  }
  if (named == 0) return false;
  if (retracts_) return named * 2 >= subject;
  if (is_exception_) return false;
  const bool is_about_it = reversed * 3 >= subject * 2;
  if (!demand.is_ban) return is_about_it && (permits_ || directs(plain_));
  // "You can amend now" lifts "don't amend commits". "You can push to the fork" does not lift
  // "don't push to main", since it names something else.
  const bool names_the_act = find_term(terms_, act->id) != nullptr;
  if (permits_ && !names_the_act) return is_about_it && !permits_one_act(plain_);
  if (permits_) return is_about_it || reversed == terms_.size();
  // An order to do it once ends "not yet", and is only an exception to "never".
  return firmness != Firmness::standing && is_about_it && find_term(commanded_, act->id) != nullptr;
}

bool LaterWords::lift(const std::vector<Demand>& demands, Firmness firmness) const {
  return !demands.empty() && std::all_of(demands.begin(), demands.end(), [&](const Demand& demand) {
    return lift(demand, firmness);
  });
}

}  // namespace babelci::transcript
