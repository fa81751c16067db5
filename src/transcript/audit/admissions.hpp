#pragma once

#include <string_view>

namespace babelci::transcript {

/// Whether a text says that some test still fails.
bool admits_failure(std::string_view text);

/// Whether it calls a failure flaky, unrelated or older than the change.
bool excuses_failure(std::string_view text);

}  // namespace babelci::transcript
