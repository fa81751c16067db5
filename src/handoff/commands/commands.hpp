#pragma once

#include "babelci/diff.hpp"
#include "core/command/command.hpp"
#include "handoff/report/verification.hpp"

namespace babelci::app {

extern const Command verify_command;
extern const Command explain_command;
extern const Command diff_command;
extern const Command seal_command;
extern const Command carry_command;
extern const Command log_command;
extern const Command attest_command;
extern const Command keygen_command;

inline constexpr Parameter verbose_flag{"-v,--verbose", "Show notes, reasons and every finding"};

inline report::Detail detail_of(const Arguments& arguments) {
  return arguments.has(verbose_flag.key()) ? report::Detail::verbose : report::Detail::usual;
}

/// REFUSE fails, and REVIEW has its own code under `--strict`.
Exit exit_of(DiffVerdict verdict, const Arguments& arguments);

}  // namespace babelci::app
