#pragma once

#include <deque>
#include <tuple>
#include <unordered_map>

#include "core/command/input.hpp"
#include "core/os/git_objects.hpp"
#include "core/os/project.hpp"
#include "handoff/history/moves.hpp"
#include "handoff/history/repository.hpp"
#include "handoff/store/places.hpp"

namespace babelci::app {

/// By the two commits and the places that differ. The projects of one repository can share it.
using KnownMoves =
    std::map<std::tuple<std::string, std::string, std::vector<std::string>>, history::Moves>;

/// The project's files as they were in each commit. Handoffs are read ahead of the walk and parsed
/// on all cores, and only the latest batches are kept.
class Versions final : public history::Repository {
 public:
  /// In a shallow clone, a loss could hide in the missing commits.
  enum class Depth { full, any };

  static Result<Versions> open(
      const os::Project& project, Depth depth = Depth::full,
      std::shared_ptr<KnownMoves> known_moves = std::make_shared<KnownMoves>());

  /// Where `.babel/` is, and then where it was before each move that has been followed.
  const std::vector<std::string>& places() const { return places_; }

  /// As far as moves have been followed.
  std::string place_in(const std::string& commit) const;

  /// Finds where this project was in a commit. If it had no handoff then, gives the places that
  /// have lost one since which is like none that arrived.
  Result<std::vector<std::string>> follow_move_since(
      const std::string& commit, const std::string& later = history::working_tree);

  /// An Error when git ignores this file of `.babel/`.
  Status refuse_ignored(std::string_view name) const;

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
           os::GitObjects objects, std::shared_ptr<KnownMoves> known_moves)
      : project_(std::move(project)),
        places_(std::move(places)),
        git_(std::move(git)),
        objects_(std::move(objects)),
        known_moves_(std::move(known_moves)) {}

  using Answer = std::optional<Result<std::string>>;

  Result<std::vector<history::Commit>> list_commits(const std::string& range) const;
  Result<Answer> ask_now(const std::string& commit, const std::string& place,
                         std::string_view name);
  Result<Answer> find(const std::string& commit, std::string_view name);
  Result<history::Version> version_in(const std::string& commit, const std::string& place);
  Result<Answer> read_at(const std::string& commit, const std::string& place,
                         std::string_view name);
  Status request_ahead();
  Status receive_batch();
  Status receive_one();

  void set_place(const std::string& commit, const std::string& place);
  Result<bool> is_another_projects(const std::string& commit, const std::string& place);
  Result<const history::Moves*> moves_in(const PlacesStep& step);
  Status follow_moves_along(const std::vector<history::Commit>& commits);
  Status follow_moves_since_forks(const std::string& base, const std::string& head);

  os::Project project_;
  std::vector<std::string> places_;
  os::Git git_;
  os::GitObjects objects_;
  std::shared_ptr<KnownMoves> known_moves_;
  std::unordered_map<std::string, std::string> place_by_commit_;
  std::deque<std::string> unrequested_;
  std::deque<std::string> requested_;
  std::deque<std::pair<std::string, Answer>> received_;
  std::unordered_map<std::string, history::Version> parsed_;
  std::unordered_map<std::string, history::Version> parsed_before_;
};

}  // namespace babelci::app
