#pragma once

#include <string>
#include <string_view>

namespace babelci::transcript {

/// Replaces with `***` each key and token of a known form, each value that is named as a secret,
/// and each long random word. Commit ids and paths stay.
std::string mask_secrets(std::string_view text);

}  // namespace babelci::transcript
