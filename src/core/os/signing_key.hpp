#pragma once

#include <optional>
#include <string>

namespace babelci::os {

/// Gives BABELCI_SIGNING_KEY, and wipes it from this process's environment, where a child could
/// read it through /proc. It also forbids other processes to read this one's memory.
std::optional<std::string> take_signing_key();

}  // namespace babelci::os
