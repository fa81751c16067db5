#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace babelci::transcript {

/// What a test runner itself said of a run.
struct RunnerReport {
  bool has_failed = false;
  std::string line;  ///< The line that says so, without colour.
};

/// Empty when no runner's own line is in the output. A failure outweighs any pass, as when a
/// command runs several suites.
std::optional<RunnerReport> read_runner_output(std::string_view output);

}  // namespace babelci::transcript
