#pragma once

#include <map>
#include <string>
#include <vector>

#include "handoff/history/repository.hpp"

/// Which handoff became which, when the folders of a repository were renamed.
namespace babelci::history {

/// A place whose handoff differs between two commits.
struct ChangedPlace {
  std::string place;
  Version before;
  Version after;
};

struct Moves {
  /// For each place whose handoff came from another, that one.
  std::map<std::string, std::string> origins{};
  /// The places that lost a handoff which is like none that arrived.
  std::vector<std::string> ended{};
};

/// A place that has a handoff at both ends takes part only in a swap or a chain, in which its old
/// one went elsewhere and its new one came from elsewhere. A copy therefore hides no loss.
Moves find_moves(const std::vector<ChangedPlace>& changes);

}  // namespace babelci::history
