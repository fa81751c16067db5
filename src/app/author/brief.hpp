#pragma once

#include "app/command.hpp"
#include "author/brief.hpp"
#include "io/project.hpp"

namespace babelci::app {

struct ProjectBrief {
  author::Brief brief;
  Exit exit = Exit::pass;
};

/// Never fails: whatever cannot be read is named in the brief, and the rest is still told.
ProjectBrief brief_project(const io::Project& project, std::optional<std::size_t> budget);

}  // namespace babelci::app
