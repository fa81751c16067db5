#pragma once

#include "app/command.hpp"

namespace babelci::app {

extern const Command attest_command;
extern const Command keygen_command;

}  // namespace babelci::app
