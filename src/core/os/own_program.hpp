#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

/// Hooks and git start babelci by name, long after `npx` or a virtual environment has gone. A spare
/// copy in the home folder serves them then. It is looked for last, so it hides no upgrade.
namespace babelci::os {

inline constexpr std::string_view spare_program = "~/.local/share/babelci/bin/babelci";
/// Goes before `babelci` in a shell command. It is the same on every machine.
inline constexpr std::string_view with_spare_path =
    R"(PATH="$PATH:$HOME/.local/share/babelci/bin" )";

/// Where a shell would find a program, by its name or its path.
std::optional<std::string> find_program(std::string_view name);
/// Empty when there is no home folder.
std::optional<std::string> spare_path();

/// Whether there should be a spare copy of this very program, and there is none.
bool needs_spare();
Status keep_spare();

}  // namespace babelci::os
