#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Telling which of the user's sentences limit or direct what follows.
namespace babelci::transcript {

/// A longer sentence is dictated or pasted, and would fill the room for all the others.
inline constexpr std::size_t longest_instruction = 600;

/// How likely a sentence is to bind more than the next step, from the least.
enum class Firmness : std::uint8_t {
  guidance,  ///< "Make sure that ...", "use ...".
  limit,     ///< "Don't ...", "only ...".
  standing,  ///< "Never ...", "from now on ...".
};

/// Empty for a sentence that is no instruction.
std::optional<Firmness> firmness_of(std::string_view sentence);

/// The same for a part of a sentence, as plain words.
std::optional<Firmness> firmness_of_clause(std::string_view plain);

/// Whether plain words begin with a verb, as a command does.
bool opens_with_verb(std::string_view plain);

/// Whether a title makes an instruction of each item below it, as "Do not:" does.
bool is_commanding_title(std::string_view title);

}  // namespace babelci::transcript
