#pragma once

#include "core/os/git.hpp"

/// The working tree as a git tree. The index, the stash list and the files stay as they are.
namespace babelci::app {

struct DirtyFile {
  std::string path;  ///< From the top of the working tree.
  bool is_untracked = false;
  bool is_staged_apart = false;  ///< The index has a third version of it.
};

/// What differs from HEAD, but for ignored files and other repositories. `git` is at the top.
Result<std::vector<DirtyFile>> dirty_files(const os::Git& git);

/// Whether the untracked ones are few and small enough to be stored while a hook waits.
bool are_untracked_storable(const os::Git& git, const std::vector<DirtyFile>& files);

/// HEAD's tree with these files as they are now. `head` is "" before the first commit.
Result<std::string> write_snapshot(const os::Git& git, const std::string& head,
                                   const std::vector<DirtyFile>& files);

/// The tree that an index holds. One with conflicts has none.
Result<std::string> write_staged(const os::Git& git, const std::string& index_file);

/// Trimmed standard output, with more variables in git's environment.
Result<std::string> run_git_with(const os::Git& git, std::vector<std::string> arguments,
                                 const std::vector<std::pair<std::string, std::string>>& variables,
                                 std::string_view input = {});

}  // namespace babelci::app
