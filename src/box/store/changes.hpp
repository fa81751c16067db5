#pragma once

#include <optional>
#include <string>
#include <vector>

#include "box/blame/shape.hpp"
#include "core/os/git.hpp"

/// Paths are from git's folder, and files outside that folder are left out.
namespace babelci::app {

/// How the working tree differs from a commit, untracked files included. With no commit, every
/// file is new.
Result<std::vector<box::ChangedFile>> files_changed_since(const os::Git& git,
                                                          const std::optional<std::string>& commit);

/// Every tracked file, as if each had been edited.
Result<std::vector<box::ChangedFile>> tracked_files(const os::Git& git);

}  // namespace babelci::app
