#pragma once

#include <deque>
#include <unordered_map>

#include "core/command/input.hpp"
#include "core/os/git_objects.hpp"
#include "core/os/project.hpp"
#include "handoff/history/repository.hpp"

namespace babelci::app {

/// The project's files as they were in each commit. Handoffs are read ahead of the walk and parsed
/// on all cores, and only the latest batches are kept.
class Versions final : public history::Repository {
 public:
  /// Refuses a shallow clone, in which a loss could hide in the missing commits.
  static Result<Versions> open(const os::Project& project);

  const os::Git& git() const { return git_; }

  Result<std::vector<history::Commit>> commits(const std::optional<std::string>& base,
                                               const std::string& tip) override;
  Result<history::Version> version_at(const std::string& commit) override;
  Result<Expectation> expectation_at(const std::string& commit) override;
  std::optional<std::string> merge_base(const std::string& a, const std::string& b) override;

  /// A file of `.babel/` in a commit, or in the working tree for an empty id.
  Result<std::optional<Source>> file_at(const std::string& commit, std::string_view name);

 private:
  Versions(os::Project project, os::Git git, os::GitObjects objects)
      : project_(std::move(project)), git_(std::move(git)), objects_(std::move(objects)) {}

  Status request_ahead();
  Status receive_batch();
  Status receive_one();

  os::Project project_;
  os::Git git_;
  os::GitObjects objects_;
  std::deque<std::string> unrequested_;
  std::deque<std::string> requested_;
  std::deque<std::pair<std::string, std::optional<Result<std::string>>>> received_;
  std::unordered_map<std::string, history::Version> parsed_;
  std::unordered_map<std::string, history::Version> parsed_before_;
};

}  // namespace babelci::app
