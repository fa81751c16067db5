#pragma once

#include <optional>
#include <string_view>

#include "babelci/result.hpp"

/// Says why a text is not JSON that we accept, in words that name the cure.
namespace babelci::json {

/// What the parser would miss or report badly: an empty text, a NUL, a text beyond the limit.
std::optional<Error> problem_before_parsing(std::string_view text);

std::optional<Error> too_many_digits(std::string_view number);

/// `read` counts the bytes that the parser took, and `reason` is its own message.
Error explain_syntax_error(std::string_view text, std::size_t read, std::string_view token,
                           std::string_view reason);

}  // namespace babelci::json
