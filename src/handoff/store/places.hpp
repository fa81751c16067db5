#pragma once

#include <string>
#include <vector>

#include "core/os/git.hpp"
#include "core/os/project.hpp"

/// Where `.babel/` is and was in git. A place is its path from the top of the repository.
namespace babelci::app {

/// The project's own place, and then the folder that a link there leads to. An Error when git
/// keeps no history of it here.
Result<std::vector<std::string>> places_of(const os::Project& project);

/// Reads the trees that lead to a file which git did not give, and is an Error unless they show
/// that it is not there.
Status prove_absent(const os::Git& git, const std::string& commit, const std::string& place,
                    std::string_view name);

/// The places that have a handoff in `from`, and none in `to`, which may be the working tree.
Result<std::vector<std::string>> places_left(const os::Git& git, const std::string& from,
                                             const std::string& to);

/// The places whose handoff was added, changed or deleted between the two.
Result<std::vector<std::string>> places_changed(const os::Git& git, const std::string& from,
                                                const std::string& to);

struct PlacesStep {
  std::string parent;
  std::string commit;
  std::vector<std::string> places{};
};

/// Only a commit that changes handoffs in several places can have moved one.
Result<std::vector<PlacesStep>> steps_with_several_places(const os::Git& git,
                                                          const std::vector<std::string>& commits);

}  // namespace babelci::app
