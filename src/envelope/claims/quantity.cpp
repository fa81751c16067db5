#include "envelope/claims/quantity.hpp"

#include "core/json/spelling.hpp"
#include "envelope/claims/lexicon.hpp"
#include "envelope/claims/wording.hpp"

namespace babelci::claims {
namespace {

const Sense& sense_at(std::span<const Token> tokens, std::size_t at) {
  return look_up(at < tokens.size() ? std::string_view(tokens[at].text) : "");
}

bool measures(const Sense& sense) {
  return sense.role == Role::unit || (sense.role == Role::numbered && sense.value != 0);
}

bool looks_like_year(const Token& token) {
  return token.kind == Token::Kind::number && token.text.size() == 4 &&
         token.text.find('.') == std::string::npos && token.text >= "1900" && token.text < "2100";
}

}  // namespace

std::optional<Quantity> read_quantity(std::span<const Token> tokens, std::size_t& at) {
  Quantity quantity;
  std::size_t next = at;
  const auto take = [&] {
    const Token& token = tokens[next++];
    quantity.shown += next > at + 1 && token.kind == Token::Kind::word ? " " : "";
    quantity.shown += token.text;
  };
  quantity.minus = tokens[next].text == "-";
  if (quantity.minus) take();
  if (next < tokens.size() && tokens[next].kind == Token::Kind::sign && tokens[next].text != "%" &&
      measures(sense_at(tokens, next))) {
    quantity.unit = sense_at(tokens, next).head;
    take();
  }
  if (next >= tokens.size()) return std::nullopt;
  const Token& first = tokens[next];
  const bool is_spelt = sense_at(tokens, next).role == Role::numeral;
  if (first.kind != Token::Kind::number && !is_spelt) return std::nullopt;
  quantity.value = is_spelt ? sense_at(tokens, next).value : json::read_double(first.text);
  take();
  const Sense& ones = sense_at(tokens, next);
  if (is_spelt && quantity.value >= 20 && ones.role == Role::numeral && ones.value < 10) {
    quantity.value += ones.value;
    take();
  }
  for (; sense_at(tokens, next).role == Role::scale; take()) {
    quantity.value *= sense_at(tokens, next).value;
  }
  if (next + 1 < tokens.size() && tokens[next].text == "per" && tokens[next + 1].text == "cent") {
    quantity.unit = look_up("%").head;
    take();
    take();
  } else if (const Sense& unit = sense_at(tokens, next); quantity.unit.empty() && measures(unit)) {
    quantity.value *= unit.value;
    quantity.unit = unit.head;
    take();
  }
  if (next == at + 1 && looks_like_year(first)) quantity.unit = year_unit;
  at = next - 1;
  return quantity;
}

bool names_a_thing(std::span<const Token> tokens, std::size_t at) {
  if (at == 0 || tokens[at].kind != Token::Kind::number || looks_like_year(tokens[at]))
    return false;
  const Token& before = tokens[at - 1];
  const Sense& after = sense_at(tokens, at + 1);
  if (before.text == "#") return true;
  if (before.kind != Token::Kind::word || after.is_unit()) return false;
  const Sense& noun = look_up(before.text);
  if (noun.role == Role::numbered) return true;
  const bool in_subject =
      after.role == Role::auxiliary || after.role == Role::modal || after.is_verb;
  return noun.role == Role::content && !noun.is_verb && before.text != "may" &&
         (in_subject || (before.capitalised && !before.text.ends_with("ed")));
}

}  // namespace babelci::claims
