#pragma once

#include "core/os/git.hpp"
#include "guard/rules/breaches.hpp"
#include "guard/store/disk.hpp"

namespace babelci::app {

/// Looks at the files of one project that some rules watch, in git's trees.
class WatchedFiles {
 public:
  /// `top` is that of the working tree, and `root` the project's.
  WatchedFiles(std::vector<guard::Rule> rules, const std::string& top, const std::string& root);
  WatchedFiles(const WatchedFiles&) = delete;
  WatchedFiles& operator=(const WatchedFiles&) = delete;

  const os::Git& git() const { return git_; }

  /// A tree or a commit in which they are as the working tree has them. `head` is HEAD's commit.
  Result<std::string> snapshot(const std::string& head);
  /// Their changes from one tree or commit to another.
  Result<std::vector<guard::ChangedFile>> changes(const std::string& from, const std::string& to);
  std::vector<guard::Breach> breaches_in(const std::vector<guard::ChangedFile>& files);

 private:
  std::vector<guard::Rule> rules_;
  os::Git git_;
  RealDisk disk_;
  shell::Surroundings surroundings_;
  guard::PathMatcher paths_{surroundings_};
};

}  // namespace babelci::app
