#pragma once

#include <span>
#include <string>

#include "app/command.hpp"

namespace babelci::cli {

/// Runs one command line, given without the program's name. Every Error and exception ends here,
/// as a message and exit 2.
app::Exit dispatch(std::span<const std::string> words, io::Console& console);

}  // namespace babelci::cli
