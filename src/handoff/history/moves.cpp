#include "handoff/history/moves.hpp"

#include <algorithm>
#include <set>

#include "handoff/author/item.hpp"

namespace babelci::history {
namespace {

/// What a handoff is recognised by. Projects may share ids, so the words count too.
std::set<std::string> signs_of(const Version& version) {
  std::set<std::string> signs;
  if (!version.handoff) return signs;
  const Handoff& handoff = *version.handoff;
  signs.insert("task " + handoff.task.task_id);
  for (const Item& item : author::listed_items(handoff)) signs.insert(item.subject());
  for (const Constraint& one : handoff.retained_constraints)
    signs.insert(one.constraint_id + '\0' + one.statement);
  for (const Decision& one : handoff.decisions) signs.insert(one.decision_id + '\0' + one.choice);
  for (const Object& one : handoff.objects) signs.insert(one.object_id + '\0' + one.value.bytes);
  return signs;
}

bool is_same_task(const Version& a, const Version& b) {
  return a.handoff && b.handoff && a.handoff->task.task_id == b.handoff->task.task_id;
}

bool may_have_moved(const ChangedPlace& from, const ChangedPlace& to) {
  if (!from.before.handoff || !to.after.handoff) return false;
  // The top of a repository is no folder that could be renamed to make room.
  if (from.place == ".babel" && !from.after.absent()) return false;
  if (is_same_task(from.before, to.after)) return true;
  // A new task continues a checkpoint. Without one it is a new project, whatever rules they share.
  return to.after.handoff->checkpoint.parent_checkpoint_id &&
         !is_same_task(from.before, from.after) && !is_same_task(to.before, to.after);
}

/// One handoff that may have become another, by their indices among the changes.
struct Pairing {
  std::size_t from;
  std::size_t to;
  std::size_t shared_signs;
};

/// The closest first. A handoff goes nowhere that is less like it than what its own place holds.
std::vector<Pairing> pairings_of(const std::vector<ChangedPlace>& changes) {
  std::map<std::string, std::vector<std::size_t>> bearers;
  for (std::size_t to = 0; to < changes.size(); ++to) {
    for (const std::string& sign : signs_of(changes[to].after)) bearers[sign].push_back(to);
  }
  std::vector<Pairing> pairings;
  for (std::size_t from = 0; from < changes.size(); ++from) {
    std::vector<std::size_t> shared(changes.size());
    for (const std::string& sign : signs_of(changes[from].before)) {
      for (const std::size_t to : bearers[sign]) ++shared[to];
    }
    const std::size_t in_place = may_have_moved(changes[from], changes[from]) ? shared[from] : 0;
    for (std::size_t to = 0; to < changes.size(); ++to) {
      if (shared[to] != 0 && shared[to] >= in_place && may_have_moved(changes[from], changes[to]))
        pairings.push_back({from, to, shared[to]});
    }
  }
  std::stable_sort(pairings.begin(), pairings.end(), [](const Pairing& a, const Pairing& b) {
    return std::pair(a.shared_signs, a.from == a.to) > std::pair(b.shared_signs, b.from == b.to);
  });
  return pairings;
}

/// Each handoff has at most one origin, and at most one heir.
struct Matching {
  std::map<std::size_t, std::size_t> origin_of{};
  std::map<std::size_t, std::size_t> signs_in_heir{};
};

Matching match_closest(const std::vector<Pairing>& pairings) {
  Matching matching;
  for (const auto& [from, to, shared_signs] : pairings) {
    if (matching.origin_of.contains(to) || matching.signs_in_heir.contains(from)) continue;
    matching.origin_of[to] = from;
    matching.signs_in_heir[from] = shared_signs;
  }
  return matching;
}

}  // namespace

Moves find_moves(const std::vector<ChangedPlace>& changes) {
  std::vector<Pairing> pairings = pairings_of(changes);
  Matching matching;
  const auto stays = [&](std::size_t i) {
    return !changes[i].before.absent() && !changes[i].after.absent() &&
           !(matching.origin_of.contains(i) && matching.signs_in_heir.contains(i));
  };
  const auto is_ruled_out = [&](const Pairing& one) { return stays(one.from) || stays(one.to); };
  do {
    matching = match_closest(pairings);
  } while (std::erase_if(pairings, is_ruled_out) != 0);

  // A project that was split has several heirs, which are as close as one another.
  for (const auto& [from, to, shared_signs] : pairings) {
    if (changes[from].after.absent() && matching.signs_in_heir.contains(from) &&
        matching.signs_in_heir.at(from) == shared_signs)
      matching.origin_of.emplace(to, from);
  }
  Moves moves;
  for (const auto& [to, from] : matching.origin_of) {
    if (from != to) moves.origins[changes[to].place] = changes[from].place;
  }
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].after.absent() && !matching.signs_in_heir.contains(i))
      moves.ended.push_back(changes[i].place);
  }
  return moves;
}

}  // namespace babelci::history
