#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/handoff.hpp"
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

/// The places that have none in `from`, and one in `to`.
Result<std::vector<std::string>> places_reached(const os::Git& git, const std::string& from,
                                                const std::string& to);

/// How much speaks for one handoff having become the other. 0 is nothing.
std::size_t kinship(const Handoff& earlier, const Handoff& later);

}  // namespace babelci::app
