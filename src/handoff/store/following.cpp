// How Versions follows a project through the renamings of its folder.

#include <algorithm>

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/store/places.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::app {

std::string Versions::place_in(const std::string& commit) const {
  const auto known = place_by_commit_.find(commit);
  return known != place_by_commit_.end() ? known->second : places_.front();
}

void Versions::set_place(const std::string& commit, const std::string& place) {
  const bool is_new = std::find(places_.begin(), places_.end(), place) == places_.end();
  if (is_new) places_.push_back(place);
  if (is_new || place != place_in(commit)) {
    parsed_.clear();
    parsed_before_.clear();
  }
  place_by_commit_[commit] = place;
}

/// An earlier place stands in while the own one has no handoff, since a move may take two commits.
Result<bool> Versions::is_another_projects(const std::string& commit, const std::string& place) {
  const std::string own = place_in(commit);
  if (place == own || !TRY(ask_now(commit, place, handoff_file))) return false;
  return std::find(places_.begin(), places_.end(), place) <
             std::find(places_.begin(), places_.end(), own) ||
         TRY(ask_now(commit, own, handoff_file)).has_value();
}

Result<const history::Moves*> Versions::moves_in(const PlacesStep& step) {
  const auto key = std::tuple(step.parent, step.commit, step.places);
  if (const auto known = known_moves_->find(key); known != known_moves_->end())
    return &known->second;
  std::vector<history::ChangedPlace> changes;
  for (const std::string& place : step.places) {
    changes.push_back(
        {place, TRY(version_in(step.parent, place)), TRY(version_in(step.commit, place))});
  }
  return &known_moves_->emplace(key, history::find_moves(changes)).first->second;
}

Result<std::vector<std::string>> Versions::follow_move_since(const std::string& commit,
                                                             const std::string& later) {
  const std::string place = place_in(later);
  set_place(commit, place);
  const Answer was = TRY(read_at(commit, place, handoff_file));
  const Answer is = TRY(read_at(later, place, handoff_file));
  if (!is || (was && *was && *is && **was == **is)) return std::vector<std::string>();

  PlacesStep step{commit, later, TRY(places_changed(git_, commit, later))};
  // git lists neither a handoff that is untracked nor one behind a link.
  if (std::find(step.places.begin(), step.places.end(), place) == step.places.end())
    step.places.push_back(place);
  if (step.places.size() < 2) return std::vector<std::string>();
  const history::Moves& moves = *TRY(moves_in(step));
  if (moves.origins.contains(place)) set_place(commit, moves.origins.at(place));
  return TRY(find(commit, handoff_file)) ? std::vector<std::string>() : moves.ended;
}

/// Stops at the first new place, since its commits are not listed yet.
Status Versions::follow_moves_along(const std::vector<history::Commit>& commits) {
  std::vector<std::string> ids;
  ids.reserve(commits.size());
  for (const history::Commit& commit : commits) ids.push_back(commit.id);
  std::multimap<std::string, PlacesStep> steps;
  for (const PlacesStep& step : TRY(steps_with_several_places(git_, ids)))
    steps.emplace(step.commit, step);

  const std::size_t known = places_.size();
  for (auto commit = commits.rbegin(); commit != commits.rend(); ++commit) {
    const std::string place = place_in(commit->id);
    bool has_moved = false;
    for (auto [entry, end] = steps.equal_range(commit->id); entry != end; ++entry) {
      const PlacesStep& step = entry->second;
      if (std::find(step.places.begin(), step.places.end(), place) == step.places.end()) continue;
      const history::Moves& moves = *TRY(moves_in(step));
      if (!moves.origins.contains(place)) continue;
      set_place(step.parent, moves.origins.at(place));
      has_moved = true;
    }
    if (places_.size() != known) break;
    // The listed parents skip the commits that touch no handoff of ours.
    for (const std::string& parent : commit->parents) {
      if (has_moved) {
        TRY(follow_move_since(parent, commit->id));
      } else {
        set_place(parent, place);
      }
    }
  }
  return {};
}

/// A branch that began before the base moved the folder has its own commits at the old place.
Status Versions::follow_moves_since_forks(const std::string& base, const std::string& head) {
  const std::string listing = TRY(git_.run({"rev-list", "--boundary", base + ".." + head}));
  for (const std::string_view line : text::split(listing, '\n')) {
    if (!line.starts_with('-')) continue;
    const std::string fork(line.substr(1));
    // The trees are asked first, since a blobless clone may lack a handoff that is not needed.
    if (fork != base && !TRY(places_left(git_, fork, base)).empty())
      TRY(follow_move_since(fork, base));
  }
  return {};
}

}  // namespace babelci::app
