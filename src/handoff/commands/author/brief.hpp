#pragma once

#include "core/command/command.hpp"
#include "core/os/project.hpp"
#include "handoff/author/brief.hpp"

namespace babelci::app {

struct ProjectBrief {
  author::Brief brief;
  Exit exit = Exit::pass;
};

/// Never fails: whatever cannot be read is named in the brief, and the rest is still told.
ProjectBrief brief_project(const os::Project& project, std::optional<std::size_t> budget,
                           const std::set<std::string, std::less<>>& already_read = {});

}  // namespace babelci::app
