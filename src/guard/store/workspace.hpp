#pragma once

#include <map>
#include <set>

#include "core/os/checkout.hpp"
#include "guard/shell/workspace.hpp"

namespace babelci::app {

/// Remembers its answers, and so serves one decision.
class RealWorkspace final : public shell::Workspace {
 public:
  explicit RealWorkspace(std::string cures_file = {}) : cures_file_(std::move(cures_file)) {}

  std::optional<std::string> content(const std::string& file) const override;
  std::string branch(const std::string& folder, Branch which) const override;
  std::string top(const std::string& path) const override;
  std::vector<std::string> worktrees(const std::string& folder) const override;
  bool is_committed(const std::string& file) const override;
  bool is_ignored(const std::string& file) const override;
  bool is_cure(const std::string& file, bool removes) const override;
  std::string temporary_folder() const override;

 private:
  /// The files of one repository's HEAD.
  struct Listing {
    std::map<std::string, bool> asked;
    std::optional<std::set<std::string, std::less<>>> all;
  };

  const std::optional<os::Checkout>& checkout_of(const std::string& path) const;

  std::string cures_file_;
  mutable std::map<std::string, std::optional<os::Checkout>> checkouts_;
  mutable std::map<std::pair<std::string, Branch>, std::string> branches_;
  mutable std::map<std::string, Listing> listings_;
  mutable std::size_t ignored_files_asked_ = 0;
};

}  // namespace babelci::app
