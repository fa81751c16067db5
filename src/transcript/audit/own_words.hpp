#pragma once

#include <string_view>
#include <vector>

namespace babelci::transcript {

struct OwnSentence {
  std::string_view text;
  std::string_view title{};  ///< The line that introduces the list that it is in.
};

/// The sentences of a prompt that the user wrote, without the logs, code, quotations and documents
/// that were pasted into it.
std::vector<OwnSentence> own_sentences(std::string_view prompt);

/// Whether a sentence is plainly in another language than English.
bool is_foreign(std::string_view sentence, std::string_view plain);

/// Whether it is plainly in English. A short one is often neither.
bool is_english(std::string_view plain);

}  // namespace babelci::transcript
