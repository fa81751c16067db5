#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/command/command.hpp"
#include "core/os/project.hpp"

namespace babelci::app {

/// The handoff's part of `babelci status`. The lines are printable.
struct HandoffOverview {
  Exit exit = Exit::pass;
  std::vector<std::string> handoff;
  std::vector<std::string> truth;
  std::vector<std::string> next;
  json::Object fields{};  ///< The same facts, for programs. Empty when there is no handoff.
  bool uses_receipts = false;
};

/// What cannot be read is said in the lines.
HandoffOverview handoff_overview(const os::Project& project);

}  // namespace babelci::app
