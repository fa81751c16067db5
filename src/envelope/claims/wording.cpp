#include "envelope/claims/wording.hpp"

#include <algorithm>
#include <new>

#include "core/text/text.hpp"
#include "envelope/claims/lexicon.hpp"
#include "envelope/claims/quantity.hpp"
#include "envelope/claims/tokens.hpp"
#include "envelope/claims/unspaced.hpp"

namespace babelci::claims {
namespace {

/// "unsafe" and "unpaid", but not "under", "union" or "unit".
bool has_negative_prefix(std::string_view word) {
  return word.size() >= 6 && word.starts_with("un") && !word.starts_with("under") &&
         !word.starts_with("uni");
}

/// One key for the stems of "big", "bigger" and "biggest", or of "safe" and "safer". It need not be
/// a word, so "player" may as well join "play".
std::string_view without_degree(std::string_view stem) {
  for (const std::string_view ending : {"est", "er", "e"}) {
    if (stem.size() < ending.size() + 3 || !stem.ends_with(ending)) continue;
    stem.remove_suffix(ending.size());
    break;
  }
  const bool is_doubled = stem.size() > 3 && stem.back() == stem[stem.size() - 2];
  return stem.substr(0, stem.size() - (is_doubled ? 1 : 0));
}

/// Walks a sentence's tokens once, keeping track of the clause that it is in.
class SentenceReader {
 public:
  SentenceReader(std::string_view sentence, Vocabulary& vocabulary)
      : tokens_(tokenize(sentence)), vocabulary_(vocabulary) {
    // In a headline, capitals do not mark names.
    capitals_mark_names_ = std::any_of(tokens_.begin(), tokens_.end(), [](const Token& token) {
      return token.kind == Token::Kind::word && !token.capitalised &&
             look_up(token.text).role == Role::content;
    });
  }

  Wording run() {
    wording_.terms.reserve(tokens_.size());
    for (; at_ < tokens_.size(); ++at_) read_token(tokens_[at_]);
    end_clause();
    wording_.is_fragment = !subject_ended_;
    if (wording_.is_fragment && !wording_.terms.empty()) guess_subject();
    wording_.terms.shrink_to_fit();
    wording_.ids.reserve(wording_.terms.size());
    for (const Term& term : wording_.terms) wording_.ids.push_back(term.id);
    std::sort(wording_.ids.begin(), wording_.ids.end());
    wording_.ids.erase(std::unique(wording_.ids.begin(), wording_.ids.end()), wording_.ids.end());
    return std::move(wording_);
  }

 private:
  std::string_view next_text() const {
    return at_ + 1 < tokens_.size() ? std::string_view(tokens_[at_ + 1].text) : "";
  }

  void read_token(const Token& token) {
    token_start_ = at_;
    if (token.kind == Token::Kind::unspaced) return read_unspaced(token.text);
    if (token.kind == Token::Kind::code) return add_label(token.text);
    if (names_a_thing(tokens_, at_)) return add_label(token.text);
    if (const std::string_view meant = meant_in_context(); !meant.empty()) {
      return add_word(token, look_up(meant));
    }
    if (const auto quantity = read_quantity(tokens_, at_)) return add_quantity(*quantity);
    const Sense& sense = look_up(token.text);
    if (is_unusual_name(token)) return add_word(token, {});
    if (!read_function_word(token.text, sense.role) && token.kind == Token::Kind::word) {
      add_word(token, sense);
    }
  }

  /// The plain word for one whose sense depends on its neighbours, or nothing.
  std::string_view meant_in_context() const {
    const std::string& word = tokens_[at_].text;
    const bool compares = next_text() == "than";
    if (word == ">" || (compares && (word == "more" || word == "greater"))) return "above";
    if (word == "<" || (compares && (word == "less" || word == "fewer"))) return "below";
    if ((word == "over" || word == "under" || word == "within") && names_a_bound()) {
      return word == "over" ? "above" : "below";
    }
    if (at_ > 0 && tokens_[at_ - 1].text == "at" && (word == "most" || word == "least")) {
      return word == "most" ? "below" : "above";
    }
    return meant_by_up_or_down();
  }

  /// "under 200 ms" and "is over budget", but not "over the winter".
  bool names_a_bound() const {
    if (precedes_quantity()) return true;
    return at_ > 0 && look_up(tokens_[at_ - 1].text).role == Role::auxiliary &&
           !next_text().empty() && next_text() != ".";
  }

  bool precedes_quantity() const {
    std::size_t next = at_ + 1;
    return next < tokens_.size() && read_quantity(tokens_, next);
  }

  /// "is up 5%" has risen, "is down" is offline, and "set up" is neither.
  std::string_view meant_by_up_or_down() const {
    const bool is_up = tokens_[at_].text == "up";
    if (at_ == 0 || (!is_up && tokens_[at_].text != "down")) return {};
    const std::string_view next = next_text();
    const bool follows_verb = look_up(tokens_[at_ - 1].text).role == Role::auxiliary;
    const bool moved =
        next == "by" || next == "from" || (next == "to" && !is_up) || precedes_quantity();
    if (moved && (follows_verb || !subject_ended_ || tokens_[at_ - 1].text == ",")) {
      return is_up ? "rose" : "fell";
    }
    if (!follows_verb || next == "to") return {};
    return is_up ? "online" : "offline";
  }

  /// "plan A", "the US", "in May": capitals that turn a function word into a name.
  bool is_unusual_name(const Token& token) const {
    const std::string& word = token.text;
    if (word == "may" && (next_text() == "had" || next_text() == "was")) return true;
    return token.capitalised && !starts_sentence() &&
           (word == "a" || word == "us" || word == "it" || word == "may");
  }

  bool starts_sentence() const { return at_ == 0 || tokens_[at_ - 1].text == "."; }

  bool read_function_word(const std::string& word, Role role) {
    const bool declines = word.starts_with("fail") || word.starts_with("refus");
    if (declines && next_text() == "to") role = Role::negator;
    if (denying_ && (word == "longer" || word == "yet")) role = Role::filler;
    if ((word == "false" || word == "untrue") && next_text() == "that") role = Role::negator;
    if (word == "not" && next_text() == "only") role = Role::filler;
    if (word == "no" && next_text() == "doubt") role = Role::filler;
    if (role == Role::about && precedes_quantity()) role = Role::hedge;
    if ((word == "lack" || word == "absence") && next_text() == "of") {
      unasserted_ = true;
      return true;
    }
    if ((role == Role::hedge || role == Role::modal) && wording_.hedge.empty()) {
      wording_.hedge = word;
    }
    switch (role) {
      case Role::auxiliary:
      case Role::modal: end_subject(); return true;
      case Role::negator:
      case Role::absent:
        end_subject();
        denying_ = !denying_;
        denies_subject_ = role == Role::absent;
        return true;
      case Role::subordinator:
        end_clause();
        subordinate_ = true;
        return true;
      case Role::conjunction:
        if (word != "that" && word != "or") end_clause();
        if (word == "," || word == ".") subordinate_ = false;
        return true;
      default: return role == Role::filler || role == Role::hedge || role == Role::about;
    }
  }

  void add_word(const Token& token, const Sense& sense) {
    std::string_view word = token.text;
    const bool is_name = sense.role == Role::calendar ||
                         (token.capitalised && capitals_mark_names_ && !starts_sentence());
    const bool is_verb = !is_name && (sense.is_verb || (word.size() > 4 && word.ends_with("ed")));
    if (is_verb) end_subject();
    const bool is_prefixed = has_negative_prefix(word);
    if (is_prefixed) word.remove_prefix(2);
    const Sense& root = is_prefixed ? look_up(word) : sense;
    if (root.role == Role::content && !root.head.empty()) word = root.head;
    add({.id = vocabulary_.id_of_stem(word),
         .kind = is_name ? Term::Kind::name : Term::Kind::word,
         .opposite = root.opposite != is_prefixed,
         .is_verb = is_verb,
         .shown = token.text});
  }

  void add_label(const std::string& code) {
    // "v2.3" and "version 2.3" name one thing.
    const bool is_version = code.size() > 1 && code[0] == 'v' && code[1] >= '0' && code[1] <= '9';
    add({.id = vocabulary_.id_of("#" + code.substr(is_version ? 1 : 0)),
         .kind = Term::Kind::label,
         .shown = code});
  }

  void add_quantity(const Quantity& quantity) {
    wording_.has_quantity = true;
    add({.id = vocabulary_.id_of(text::format("#{:.14g}", quantity.value)),
         .kind = Term::Kind::quantity,
         .minus = quantity.minus,
         .shown = quantity.shown,
         .unit = quantity.unit});
  }

  void read_unspaced(std::string_view run) {
    for (const Piece& piece : cut_unspaced(run)) {
      if (piece.kind == Piece::Kind::pair) {
        add({.id = vocabulary_.id_of(piece.text), .kind = Term::Kind::pair, .shown = piece.text});
      } else if (piece.kind == Piece::Kind::denies_next) {
        denying_ = !denying_;
      } else if (piece.kind == Piece::Kind::hedge) {
        wording_.hedge = piece.text;
      } else if (!wording_.terms.empty()) {
        wording_.terms.back().denied = wording_.terms.back().under_denial = true;
      }
    }
  }

  void add(Term term) {
    term.denied = std::exchange(denying_, false);
    under_denial_ = under_denial_ || term.denied;
    term.under_denial = under_denial_;
    term.subordinate = subordinate_;
    term.unasserted = unasserted_;
    term.adjoins = !wording_.terms.empty() && last_term_at_ + 1 == token_start_;
    last_term_at_ = at_;
    has_main_term_ = has_main_term_ || !subordinate_;
    wording_.terms.push_back(std::move(term));
  }

  void end_subject() {
    if (subject_ended_ || subordinate_ || !has_main_term_) return;
    subject_ended_ = true;
    for (Term& term : wording_.terms) term.in_subject = !term.subordinate;
  }

  /// With no sure verb, one like "costs" will do. Failing that, the subject is the opening term.
  void guess_subject() {
    std::vector<Term>& terms = wording_.terms;
    const auto verb = std::find_if(terms.begin() + 1, terms.end(), [&](const Term& term) {
      return &term != &terms.back() && term.kind == Term::Kind::word && term.adjoins &&
             term.shown.ends_with('s') && !term.shown.ends_with("ss");
    });
    const auto end = verb == terms.end() ? terms.begin() + 1 : verb;
    for (auto term = terms.begin(); term != end; ++term) term->in_subject = !term->subordinate;
  }

  void end_clause() {
    if (denying_ && clause_start_ < wording_.terms.size()) {
      Term& term = denies_subject_ ? wording_.terms[clause_start_] : wording_.terms.back();
      term.denied = term.under_denial = true;
    }
    denying_ = under_denial_ = unasserted_ = false;
    clause_start_ = wording_.terms.size();
  }

  std::vector<Token> tokens_;
  Vocabulary& vocabulary_;
  Wording wording_;
  std::size_t at_ = 0;
  std::size_t token_start_ = 0;
  std::size_t last_term_at_ = 0;
  std::size_t clause_start_ = 0;
  bool capitals_mark_names_ = false;
  bool has_main_term_ = false;
  bool subject_ended_ = false;
  bool subordinate_ = false;
  bool denying_ = false;
  bool denies_subject_ = false;
  bool under_denial_ = false;
  bool unasserted_ = false;
};

}  // namespace

bool Wording::has(TermId id) const { return std::binary_search(ids.begin(), ids.end(), id); }

Wording Vocabulary::read(std::string_view sentence) {
  return SentenceReader(sentence, *this).run();
}

TermId Vocabulary::id_of_stem(std::string_view word) {
  constexpr std::size_t longest_word = 64;
  if (word.size() > longest_word) return id_of(word);
  // Snowball keeps "settlement" from "settle", and "allergy" from "allergic".
  if (word.ends_with("ments")) word.remove_suffix(1);
  if (word.size() > 9 && word.ends_with("ment")) word.remove_suffix(4);
  std::string_view key = stemmer_.stem(word);
  if (key.size() > 5 && key.ends_with('i')) key.remove_suffix(1);
  return id_of(without_degree(key));
}

}  // namespace babelci::claims
