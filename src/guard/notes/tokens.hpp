#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Turns the sentences in people's notes and prompts into the guard's rules.
namespace babelci::notes {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    code,  ///< In backticks or quotes, or plainly an option or a path.
    mark,  ///< One of `, ; : ( ) | /`, `-` for any dash or arrow, `✗` and `✓`.
  };
  Kind kind;
  std::string text;  ///< A word's is in lower case, without apostrophes.
  bool in_backticks = false;

  bool is_code() const { return kind == Kind::code; }
  /// Whether it is a word or a mark in this list, which spaces divide.
  bool is(std::string_view list) const;
};

using Tokens = std::span<const Token>;

/// In bytes. A longer one is no rule.
inline constexpr std::size_t longest_sentence = 1000;

struct Sentence {
  std::string text;
  std::vector<Token> tokens;  ///< None for a question, or for one too long to be a rule.
};

std::vector<Sentence> sentences_in(std::string_view text);

/// How many tokens the longest of the phrases takes from the start, or 0. `|` divides phrases. In
/// a phrase, `a/b` is either word, `a?` may be missing, and `a*` may also repeat.
std::size_t phrase_at(Tokens tokens, std::string_view phrases);
/// Moves past the longest of the phrases, if one is there.
bool take(Tokens& tokens, std::string_view phrases);
void skip(Tokens& tokens, std::string_view phrases);
bool has_phrase(Tokens tokens, std::string_view phrases);
/// Whether the text is one of `choices`, which `|` divides.
bool is_among(std::string_view choices, std::string_view text);
/// The tokens before the first word or mark in the list.
Tokens up_to(Tokens tokens, std::string_view list);

inline bool starts(Tokens tokens, std::string_view list) {
  return !tokens.empty() && tokens.front().is(list);
}

}  // namespace babelci::notes
