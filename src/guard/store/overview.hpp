#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/os/project.hpp"

/// What other commands say of the guard. What cannot be read is said in the lines.
namespace babelci::app {

class ProjectGuard;

/// Also true when the guard cannot tell.
bool has_contract(const os::Project& project);

struct GuardOverview {
  std::vector<std::string> lines;  ///< Printable, without line breaks.
  std::string next;                ///< A sentence, or "" when there is nothing to do.
  json::Value fields{};            ///< As `guard status --json` has them. Null without a contract.
};

GuardOverview guard_overview(const os::Project& project);

/// What an agent that resumes must know, a printable line each. None without a contract.
std::vector<std::string> guard_notes(const os::Project& project);

/// What waits for the user, or "". Each matter is given once, in whichever worktree meets it first.
std::string take_news(const ProjectGuard& project);

}  // namespace babelci::app
