#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The first step of matching: a sentence cut into words, numbers and signs.
namespace babelci::claims {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,    ///< Digits, with no separators but a decimal point.
    code,      ///< Letters mixed with digits, such as `q4` or `2.3.1`.
    unspaced,  ///< A run of a script that does not put spaces between words.
    sign,      ///< A character that bears on the meaning, such as `%`, `~` or a comma.
  };

  Kind kind;
  std::string text;  ///< Case-folded, in compatibility form, and without Latin accents.
  bool capitalised = false;
};

/// Contractions are undone: "isn't" gives `is` and `not`, and a possessive `'s` is dropped.
std::vector<Token> tokenize(std::string_view sentence);

bool is_hiragana(char32_t code);

}  // namespace babelci::claims
