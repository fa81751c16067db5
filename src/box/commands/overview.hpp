#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/os/project.hpp"

namespace babelci::app {

/// The boxes' part of `babelci status`.
struct BoxOverview {
  std::vector<std::string> lines;  ///< Printable, without line breaks.
  json::Value fields{};            ///< The same facts. Null with neither a map nor a kept run.
};

/// Runs that are due are expired first. What cannot be read is said in the lines.
BoxOverview box_overview(const os::Project& project);

}  // namespace babelci::app
