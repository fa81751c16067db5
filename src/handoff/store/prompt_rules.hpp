#pragma once

#include <functional>
#include <vector>

#include "core/os/project.hpp"
#include "handoff/author/prompt_rules.hpp"

/// The rules from prompts that all worktrees of a clone share.
namespace babelci::app {

Result<std::vector<author::PromptRule>> prompt_rules(const os::Project& project);

/// Changes the list under its lock. Take no other lock inside.
Status update_prompt_rules(const os::Project& project,
                           const std::function<void(std::vector<author::PromptRule>&)>& update);

/// Those that the working tree's handoff lacks.
Result<std::vector<author::PromptRule>> missing_prompt_rules(const os::Project& project);

}  // namespace babelci::app
