#include "transcript/audit/demands.hpp"

#include <algorithm>

#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// Cuts before each further command, reason and remark.
std::vector<std::string_view> clauses_of(std::string_view plain) {
  static const Cue boundary{
      " (,|and|but) ((and|but|please|also|just|oh) )*(never|always|do not|avoid|make "
      "sure|keep|only|remember|let us) ",
      " (because|since|so that|otherwise|as it|as they|as that) ",
      " , (it|that|this|they|i|we|there|too|so|which|even|no matter|e g|for example|like|such "
      "as|including) ",
      " ; "};
  std::vector<std::string_view> clauses;
  for (std::size_t from = 1; from < plain.size();) {
    const std::optional<std::string_view> next = boundary.find(plain.substr(from));
    const std::size_t end =
        next ? static_cast<std::size_t>(next->data() - plain.data()) : plain.size() - 1;
    clauses.push_back(plain.substr(from - 1, end - from + 2));
    from = end + 1;
  }
  return clauses;
}

bool is_ban(std::string_view plain) {
  static const Cue ban{
      " (not|never|no|avoid|refrain|stop [a-z]+ing|quit|hold off|hands off|away from|alone|"
      "(stay|keep|leave) (.* )?out|untouched|unchanged|off limits|forbidden|prohibited|banned) ",
      "^ (nothing|nobody) "};
  static const Cue reminder{" (not|never) (forget|hesitate) ", " no (,|matter) "};
  return ban.is_in(plain) && !reminder.is_in(plain);
}

}  // namespace

bool Demand::forbids(const Term& term) const {
  return term.is_denied ||
         std::none_of(terms.begin(), terms.end(), [](const Term& one) { return one.is_denied; });
}

std::vector<Demand> demands_of(std::string_view sentence) {
  static const Cue choice{" (use|prefer) .* (not|instead of|rather than|over) "};
  static const Cue consent{" (ask|check with|confirm|consult) (.* )?(before|first) "};
  const std::string plain = plain_words(sentence);
  std::vector<Demand> demands;
  bool has_cue = false;
  for (const std::string_view clause : clauses_of(plain)) {
    if (!firmness_of_clause(clause)) continue;
    has_cue = true;
    Terms terms = distinct(terms_of(clause));
    if (terms.empty()) continue;
    demands.push_back({std::move(terms), is_ban(clause), choice.is_in(clause),
                       consent.is_in(clause), contains(clause, " only ")});
  }
  // In "that is confusing, so stop doing it", only the whole says what is meant.
  if (Terms terms = distinct(terms_of(plain)); demands.empty() && !terms.empty()) {
    demands.push_back({std::move(terms), !has_cue && is_ban(plain)});
  }
  return demands;
}

}  // namespace babelci::transcript
