#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/checkout.hpp"
#include "core/os/project.hpp"

namespace babelci::os {

/// Where a project keeps what must outlive its working tree: below `babelci/` in git's own folder,
/// which no checkout, stash or clean touches. Outside git it is `.babel/state/`.
class Memory {
 public:
  explicit Memory(const Project& project);

  const std::optional<Checkout>& checkout() const { return checkout_; }

  /// The project's root as named from the top of the working tree, "" for the top itself.
  const std::string& place() const { return place_; }

  /// The same for all worktrees of the clone, and so also the project's identity.
  const std::string& shared_folder() const { return shared_; }
  std::string shared(std::string_view name) const;

  /// For this worktree alone.
  std::string local(std::string_view name) const;

  /// Makes both folders.
  Status create() const;

  bool exists() const;

 private:
  void follow_move();

  Project project_;
  std::optional<Checkout> checkout_;
  std::string place_;
  std::string shared_;
  std::string local_;
};

/// The projects that enclose an absolute folder, the nearest first, up to the top of its working
/// tree. One that the clone remembers counts even where the present branch lacks `.babel/`.
std::vector<Project> projects_around(const std::string& folder);

/// The nearest of those to the current folder, with an Error that names `babelci init`.
Result<Project> require_known_project();

/// Every project of this working tree that the clone has a memory of.
std::vector<Project> remembered_projects(const Checkout& checkout);

}  // namespace babelci::os
