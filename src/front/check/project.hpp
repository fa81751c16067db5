#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/command/command.hpp"
#include "core/os/project.hpp"
#include "front/check/base.hpp"
#include "handoff/report/history.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::app {

/// What every project of one `check` shares.
struct CheckRun {
  const Arguments& arguments;
  os::Console& console;
  Base base;
  /// Where the projects that have been checked are, and were at the base.
  std::vector<std::string> places_seen{};
  std::shared_ptr<KnownMoves> known_moves = std::make_shared<KnownMoves>();
};

/// Gathers one project's facts, and has the gate judge them. Empty for a folder that has nothing
/// to check, and had nothing at the base that has not moved elsewhere.
Result<std::optional<report::Gate>> check_project(const os::Project& project, CheckRun& run);

/// Adds a finding about a file other than the handoff, and updates the verdict.
void add_event(report::Gate& gate, const os::Project& project, history::Event event);

}  // namespace babelci::app
