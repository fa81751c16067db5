#pragma once

#include "core/command/command.hpp"
#include "front/setup/replay.hpp"

namespace babelci::setup {

/// All that one run of `setup` is about to do.
struct Preview {
  std::vector<notes::Change> changes{};
  Replay replay{};
  std::vector<notes::Compiled> left_out{};  ///< Sentences that forbid something, and gave no rule.
  std::vector<std::string> remarks{};       ///< Printable.
  std::vector<std::string> steps{};         ///< What else it does, as in "install the hooks for X".

  bool is_empty() const { return changes.empty() && steps.empty(); }
};

/// Shows the preview, gets the user's word, and only then calls `carry_out`, which gives the
/// closing lines. Picking clears `is_accepted` in the changes.
Result<app::Exit> confirm_and_run(
    Preview& preview, const std::function<Result<std::vector<std::string>>()>& carry_out,
    const app::Arguments& arguments, os::Console& console);

}  // namespace babelci::setup
