#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command attest_command;
extern const Command keygen_command;

}  // namespace babelci::app
