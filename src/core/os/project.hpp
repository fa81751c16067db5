#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace babelci::os {

/// A folder that holds `.babel/`.
struct Project {
  std::string root;       ///< Absolute.
  std::string from_here;  ///< The root as seen from the current folder: ".", "..", "../..".

  /// The path of `.babel/NAME`, fit both to open and to show.
  std::string file(std::string_view name) const;
  /// The path of a file that is named from the root.
  std::string path(std::string_view from_root) const;
  /// Creates `.babel/state/`, which git ignores, and gives its path.
  Result<std::string> state_folder() const;
};

/// Whether a folder has a `.babel/` that is more than what git leaves behind when it switches to a
/// branch without one.
bool holds_project(const std::string& root);

/// Walks up from the current folder. The walk ends at the top of a git repository.
std::optional<Project> find_project();
/// Walks up from an absolute folder. The project's paths are then absolute.
std::optional<Project> find_project(const std::string& start);
/// As find_project, with an Error that names `babelci init`.
Result<Project> require_project();
/// As find_project, with the current folder standing in when there is none.
Result<Project> project_or_here();

}  // namespace babelci::os
