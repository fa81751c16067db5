#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Cutting people's and models' text into lines, sentences and words.
namespace babelci::transcript {

struct ProseLine {
  /// Without its indent or its list mark. Lines that were wrapped by hand are one.
  std::string_view text;
  std::size_t indent = 0;
  bool is_item = false;
  bool is_open_task = false;  ///< An item with an empty box.
  bool is_heading = false;    ///< Marked with `#`.
  bool follows_blank = false;

  /// Whether it introduces the lines that follow.
  bool is_title() const;
};

/// The lines that have text, outside code fences.
std::vector<ProseLine> prose_lines(std::string_view text);

/// Puts each tag that divides a summary, such as `<key_knowledge>`, on a line of its own.
std::string with_tags_apart(std::string_view summary);

std::vector<std::string_view> sentences_of(std::string_view line);

/// The words in lower case, with one space before and after each, for cues to match. Contractions
/// are undone. `,` stands for any pause, `;` for the end of a statement and `?` for itself.
std::string plain_words(std::string_view text);

/// The words of such a text.
std::vector<std::string_view> each_word(std::string_view plain);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace babelci::transcript
