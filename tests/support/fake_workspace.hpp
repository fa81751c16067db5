#pragma once

#include <map>
#include <set>

#include "guard/shell/paths.hpp"
#include "guard/shell/workspace.hpp"

namespace babelci::test {

/// One repository, whose remote's default branch is `develop`.
class FakeWorkspace final : public shell::Workspace {
 public:
  std::string repository;
  std::string current = "main";
  std::map<std::string, std::string> contents;
  std::set<std::string> committed;
  std::set<std::string> ignored;

  std::optional<std::string> content(const std::string& file) const override {
    const auto found = contents.find(shell::normalise(file));
    return found == contents.end() ? std::nullopt : std::optional(found->second);
  }
  std::string branch(const std::string& folder, Branch which) const override {
    if (top(folder).empty()) return {};
    return which == Branch::remote_default ? "develop"
           : which == Branch::previous     ? "earlier"
                                           : current;
  }
  std::string top(const std::string& path) const override {
    return shell::inside(repository, path) ? repository : "";
  }
  bool is_committed(const std::string& file) const override { return committed.contains(file); }
  bool is_ignored(const std::string& file) const override { return ignored.contains(file); }
};

}  // namespace babelci::test
