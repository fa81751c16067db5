#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace babelci::transcript {

/// The word that stands for a command which runs tests.
inline constexpr std::string_view command_word = "testcommand";

/// A sentence in the few forms that the reader of claims knows.
struct ClaimWording {
  std::string plain;
  std::vector<std::string> commands;  ///< Those for which `command_word` stands.
};

/// A quick look, which spares most text the reading.
bool may_claim(std::string_view text);

/// Leaves out what is quoted. A quotation may run on from one sentence to the next.
ClaimWording claim_wording_of(std::string_view sentence, bool& is_quoted);

}  // namespace babelci::transcript
