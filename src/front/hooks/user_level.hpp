#pragma once

#include "front/hooks/moments.hpp"

/// The hooks that `setup --user` installs for all of one person's repositories.
namespace babelci::hooks {

/// A host as it is wired in the user's own settings: by an absolute path, and with no skill.
class UserSite {
 public:
  explicit UserSite(const Host& host);
  UserSite(const UserSite&) = delete;
  UserSite& operator=(const UserSite&) = delete;

  const Host& host() const { return host_; }
  /// The host's own folder, in the place of a project.
  const os::Project& folder() const { return folder_; }
  bool is_in_use() const;

 private:
  os::Project folder_;
  std::string file_;
  Host host_;
};

/// Whether another installed hook answers this event. A project's comes before the user's, and a
/// host's own before one that it borrows from `addressed`.
bool is_answered_elsewhere(const Occasion& occasion, const Subscription& subscription,
                           const Host& addressed);

}  // namespace babelci::hooks
