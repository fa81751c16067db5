#pragma once

#include "guard/shell/effects.hpp"

namespace babelci::shell {

/// A cmdlet as the POSIX command that does the same to files and folders.
struct Cmdlet {
  std::vector<Arg> argv;
  std::optional<Feed> input{};  ///< What its `-Value` gives.
};

/// Empty for any other command. Aliases such as `rm` and `type` count only in PowerShell's own
/// text, where cmd's switches such as `/s` are understood too.
std::optional<Cmdlet> as_posix(Args argv, Dialect dialect, const Feed* input);

}  // namespace babelci::shell
