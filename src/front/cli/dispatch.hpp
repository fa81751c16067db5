#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/command/command.hpp"

namespace babelci::cli {

/// Runs one command line, given without the program's name. Every Error and exception ends here,
/// as a message and exit 2.
app::Exit dispatch(std::span<const std::string> words, os::Console& console);

/// The command line that a program's arguments stand for. Under the name `babel-verify`, the
/// command may be left out, and is then `verify`.
std::vector<std::string> words_for(std::string_view program, std::vector<std::string> words);

}  // namespace babelci::cli
