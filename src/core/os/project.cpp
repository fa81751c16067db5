#include "core/os/project.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"

namespace babelci::os {
namespace {

std::optional<Project> walk_up(Project here) {
  while (!holds_project(here.root)) {
    const std::string parent = parent_of(here.root);
    if (parent == here.root || is_checkout_top(here.root)) return std::nullopt;
    here = {parent, join(here.from_here, "..")};
  }
  return here;
}

}  // namespace

bool holds_project(const std::string& root) {
  const std::string folder = join(root, ".babel");
  if (!is_folder(folder)) return false;
  if (exists(join(folder, "handoff.json")) || names_in(folder) != std::vector<std::string>{"state"})
    return true;
  const std::vector<std::string> state = names_in(join(folder, "state"));
  return std::any_of(state.begin(), state.end(), [](const std::string& name) {
    return name != ".gitignore" && name != "edit" && name != "place";
  });
}

std::string Project::file(std::string_view name) const { return path(join(".babel", name)); }

std::string Project::path(std::string_view from_root) const { return join(from_here, from_root); }

Result<std::string> Project::state_folder() const {
  const std::string folder = file("state");
  const std::string ignore = join(folder, ".gitignore");
  if (!exists(ignore)) {
    TRY(make_folders(folder));
    TRY(write_atomically(ignore, "*\n"));
  }
  return folder;
}

std::optional<Project> find_project() {
  const Result<std::string> here = current_folder();
  return here ? walk_up({*here, "."}) : std::nullopt;
}

std::optional<Project> find_project(const std::string& start) {
  std::optional<Project> project = walk_up({real_path(start).value_or(start), "."});
  if (project) project->from_here = project->root;
  return project;
}

Result<Project> project_or_here() {
  if (std::optional<Project> project = find_project()) return std::move(*project);
  return Project{TRY(current_folder()), "."};
}

Result<Project> require_project() {
  if (std::optional<Project> project = find_project()) return std::move(*project);
  return Error{"no .babel folder here or above", "Run `babelci init` in the project's root."};
}

}  // namespace babelci::os
