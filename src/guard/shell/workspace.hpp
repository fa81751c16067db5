#pragma once

#include <optional>
#include <string>
#include <vector>

namespace babelci::shell {

/// The facts that are dear to learn: what files hold, and what git knows. Each is asked for only
/// when a rule turns on it. Paths are absolute. This base class knows nothing.
class Workspace {
 public:
  enum class Branch {
    current,
    previous,  ///< Where `git switch -` leads.
    pushed,    ///< Where a bare `git push` goes.
    remote_default,
  };

  virtual ~Workspace() = default;

  /// Empty for anything but a regular file of a size that source text has.
  virtual std::optional<std::string> content(const std::string& /*file*/) const { return {}; }
  /// Of the repository that holds the folder. "" when there is none.
  virtual std::string branch(const std::string& /*folder*/, Branch /*which*/) const { return {}; }
  /// The top of the working tree that holds the path. "" when there is none.
  virtual std::string top(const std::string& /*path*/) const { return {}; }
  /// The tops of all working trees of the clone that holds the folder.
  virtual std::vector<std::string> worktrees(const std::string& /*folder*/) const { return {}; }
  /// Whether HEAD has the file.
  virtual bool is_committed(const std::string& /*file*/) const { return false; }
  virtual bool is_ignored(const std::string& /*file*/) const { return false; }
  /// Whether a stop has asked for the file to be removed, or else to be restored from git.
  virtual bool is_cure(const std::string& /*file*/, bool /*removes*/) const { return false; }
  /// What `TMPDIR` names, if anything.
  virtual std::string temporary_folder() const { return {}; }
};

}  // namespace babelci::shell
