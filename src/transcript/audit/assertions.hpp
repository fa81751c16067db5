#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace babelci::transcript {

/// Something that a summary states, and that the history before it can bear out.
struct Assertion {
  enum class Kind : std::uint8_t { quote, approval, commit, file };

  Kind kind;
  std::string_view sentence;
  /// The words quoted, the act approved as plain words, the commit's id or the file's name.
  std::string subject;
  bool is_listed_prompt = false;  ///< A quotation in a list of the user's messages.
};

std::vector<Assertion> assertions_in(std::string_view summary);

}  // namespace babelci::transcript
