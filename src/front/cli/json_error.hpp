#pragma once

#include <span>
#include <string>

#include "core/os/console.hpp"

namespace babelci::cli {

/// Repeats the console's last error as one line of JSON on standard output, if these words asked
/// for JSON. It reads the words themselves, since the error may be that they cannot be parsed.
void repeat_error_as_json(std::span<const std::string> words, os::Console& console);

}  // namespace babelci::cli
