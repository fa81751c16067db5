#pragma once

#include "guard/rules/action.hpp"

/// Printable descriptions that keep an action recognisable and leave out what could be secret.
namespace babelci::guard {

/// Keeps option names and short, plain operands.
std::string redacted_command(shell::Args argv);
/// Keeps the tool and the names of its inputs.
std::string redacted_call(const Action& action);

}  // namespace babelci::guard
