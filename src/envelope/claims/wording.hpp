#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/stemmer.hpp"
#include "envelope/claims/fingerprints.hpp"

/// The second step of matching: a sentence reduced to the terms that say which claim it makes.
namespace babelci::claims {

using TermId = std::uint32_t;

struct Term {
  enum class Kind : std::uint8_t {
    word,
    name,      ///< Capitalised inside a sentence, or a month or a weekday.
    label,     ///< A code, or a number that names a thing.
    quantity,  ///< A number that measures.
    pair,      ///< Two neighbouring characters of an unspaced script.
  };

  TermId id = 0;
  Kind kind = Kind::word;
  bool minus = false;
  bool denied = false;        ///< The first term after a negator.
  bool under_denial = false;  ///< Anywhere between a negator and the end of its clause.
  bool unasserted = false;    ///< Neither affirmed nor denied, as after "lack of".
  bool opposite = false;      ///< The reverse of the word that `id` stands for.
  bool in_subject = false;    ///< Before the first verb of the main clause.
  bool subordinate = false;   ///< In a condition, a cause or a time.
  bool is_verb = false;       ///< As far as its form tells.
  bool adjoins = false;       ///< No word stands between it and the term before.
  std::string shown{};        ///< For explanations.
  std::string_view unit{};    ///< Of a quantity.

  bool is_quantity() const { return kind == Kind::quantity; }
  bool is_negative() const { return denied != opposite; }
};

/// The unit of a bare number that looks like a year.
inline constexpr std::string_view year_unit = "year";

struct Wording {
  std::vector<Term> terms{};  ///< In the sentence's order.
  std::vector<TermId> ids{};  ///< Sorted, each once.
  bool has_quantity = false;
  bool is_fragment = false;  ///< No sure verb ends its subject, as in a title.
  std::string hedge{};       ///< The first word that softens the claim.

  bool has(TermId id) const;
};

/// Gives each stem a number, so that sentences are compared as integers.
class Vocabulary {
 public:
  Wording read(std::string_view sentence);
  TermId id_of(std::string_view key) { return ids_.at(key, ids_.size()); }
  TermId id_of_stem(std::string_view word);

 private:
  language::Stemmer stemmer_;
  Fingerprints ids_;
};

}  // namespace babelci::claims
