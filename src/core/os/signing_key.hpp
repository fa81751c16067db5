#pragma once

#include <optional>
#include <string>

namespace babelci::os {

/// Gives BABELCI_SIGNING_KEY, and wipes it from this process's environment, where a child could
/// read it through /proc or `ps`. On Linux it also forbids other processes to read this one's
/// memory, which macOS does by itself.
std::optional<std::string> take_signing_key();

}  // namespace babelci::os
