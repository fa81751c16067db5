#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "transcript/model/events.hpp"

/// What the hosts' messages have in common.
namespace babelci::transcript {

/// A string, or the `text` of each part of a list. `storage` holds it when there are several.
std::string_view text_of(json::View content, std::string& storage);

/// Passes on a message in the user's role, with what the host or a hook put into it set apart.
void tell_prompt(Listener& listener, std::size_t line, std::string_view text,
                 std::string_view id = {});

/// Passes on the answer to a question, which is the user's own unless the question offered it.
void tell_answer(Listener& listener, std::size_t line, std::string_view answer,
                 json::View questions);

/// The same for each answer in a text of the form `"QUESTION"="ANSWER", ...`.
void tell_quoted_answers(Listener& listener, std::size_t line, std::string_view text,
                         json::View questions);

/// The number that follows the last `label` in the text.
std::optional<std::int64_t> number_after(std::string_view text, std::string_view label);

/// What follows `label`, or nothing when the text lacks it.
std::string_view text_after(std::string_view text, std::string_view label);

Ending ending_for(std::optional<std::int64_t> exit_code);

}  // namespace babelci::transcript
