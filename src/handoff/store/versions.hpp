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
  /// In a shallow clone, a loss could hide in the missing commits.
  enum class Depth { full, any };

  static Result<Versions> open(const os::Project& project, Depth depth = Depth::full);

  /// Where `.babel/` is, and then where it was before each move that has been followed.
  const std::vector<std::string>& places() const { return places_; }

  /// Where a commit has no handoff, looks for one that has moved here since. Gives the places that
  /// lost a handoff meanwhile, if it is like neither this one nor any other that is new.
  Result<std::vector<std::string>> follow_move_since(
      const std::string& commit, const std::string& later = history::working_tree);

  const os::Git& git() const { return git_; }

  Result<std::vector<history::Commit>> commits(const std::optional<std::string>& base,
                                               const std::string& tip) override;
  Result<history::Version> version_at(const std::string& commit) override;
  Result<Expectation> expectation_at(const std::string& commit) override;
  std::optional<std::string> merge_base(const std::string& a, const std::string& b) override;

  /// A file of `.babel/` in a commit, or in the working tree for an empty id.
  Result<std::optional<Source>> file_at(const std::string& commit, std::string_view name);

 private:
  Versions(os::Project project, std::vector<std::string> places, os::Git git,
           os::GitObjects objects)
      : project_(std::move(project)),
        places_(std::move(places)),
        git_(std::move(git)),
        objects_(std::move(objects)) {}

  using Answer = std::optional<Result<std::string>>;

  Result<std::vector<history::Commit>> list_commits(const std::string& range) const;
  Result<Answer> ask_now(const std::string& commit, const std::string& place,
                         std::string_view name);
  Result<Answer> find(const std::string& commit, std::string_view name);
  Result<history::Version> version_in(const std::string& commit, const std::string& place);
  Status follow_moves_since_forks(const std::string& base, const std::string& head);
  Status follow_moves_between(const std::vector<history::Commit>& commits);
  Status request_ahead();
  Status receive_batch();
  Status receive_one();

  os::Project project_;
  std::vector<std::string> places_;
  os::Git git_;
  os::GitObjects objects_;
  std::deque<std::string> unrequested_;
  std::deque<std::string> requested_;
  std::deque<std::pair<std::string, Answer>> received_;
  std::unordered_map<std::string, history::Version> parsed_;
  std::unordered_map<std::string, history::Version> parsed_before_;
};

}  // namespace babelci::app
