#pragma once

#include <optional>
#include <string>
#include <vector>

/// What git's own files say of a working tree. A hook runs at every step, and starting git would
/// take longer than all the rest of its work. Paths are absolute and free of links.
namespace babelci::os {

struct Checkout {
  std::string top;
  std::string git_folder;     ///< This worktree's own.
  std::string common_folder;  ///< The one that all worktrees of the clone share.

  /// Git's name for a linked worktree, and "" for the main one.
  std::string name() const;
};

/// Whether a working tree starts at this folder. Like git, it passes over a `.git` folder that is
/// no repository, such as the empty ones that sandboxes make.
bool is_checkout_top(const std::string& folder);

/// The working tree that holds an absolute folder, which need not exist.
std::optional<Checkout> find_checkout(const std::string& folder);

/// The clone's other working trees that still exist.
std::vector<Checkout> other_worktrees(const Checkout& checkout);

struct Head {
  std::string branch;  ///< "HEAD" when it is detached, as git has it.
  std::string commit;  ///< Empty before the first one.
};

Head head_of(const Checkout& checkout);

/// Whether a merge, a rebase or their like has stopped half way.
bool is_mid_operation(const Checkout& checkout);

}  // namespace babelci::os
