#include "core/os/memory.hpp"

#include <unistd.h>
#include <set>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

constexpr std::string_view top_key = "top";
constexpr std::string_view nested_prefix = "in-";

/// Moves with the project's folder, and says where its memory was made.
constexpr std::string_view origin_file = "state/place";
/// In a memory whose project has moved: where to.
constexpr std::string_view destination_file = "moved-to";

/// One folder name for a place.
std::string key_of(std::string_view place) {
  if (place.empty()) return std::string(top_key);
  std::string key(nested_prefix);
  for (const char c : place) key += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return key;
}

std::optional<std::string> place_of_key(std::string_view key) {
  if (key == top_key) return "";
  if (!key.starts_with(nested_prefix)) return std::nullopt;
  std::string place;
  for (key.remove_prefix(nested_prefix.size()); !key.empty();) {
    const bool escaped = key.starts_with("%2F") || key.starts_with("%25");
    place += key.starts_with("%2F") ? '/' : key[0];
    key.remove_prefix(escaped ? 3 : 1);
  }
  return place;
}

std::string memory_in(const std::string& git_folder, std::string_view place) {
  return join(git_folder, "babelci/" + key_of(place));
}

std::string place_in(const Checkout& checkout, const std::string& folder) {
  return folder.size() > checkout.top.size() ? folder.substr(join(checkout.top, "").size()) : "";
}

bool has_project_folder(const Checkout& checkout, const std::string& place) {
  return holds_project(join(checkout.top, place));
}

bool is_remembered(const Checkout& checkout, const std::string& place) {
  const std::string shared = memory_in(checkout.common_folder, place);
  if (!exists(shared)) return false;
  const Result<std::string> destination = read_file(join(shared, destination_file));
  return !destination || !has_project_folder(checkout, *destination);
}

/// The places that have a memory, and no project in this working tree.
std::set<std::string> deserted_places(const Checkout& checkout) {
  std::set<std::string> places;
  for (const std::string& key : names_in(join(checkout.common_folder, "babelci"))) {
    const std::optional<std::string> place = place_of_key(key);
    if (place && !has_project_folder(checkout, *place)) places.insert(*place);
  }
  return places;
}

/// When a move arrives by a merge or a pull, git leaves the ignored mark behind.
std::optional<std::string> renamed_from(const Checkout& checkout, const std::string& place,
                                        const std::set<std::string>& candidates) {
  const Git git(checkout.top);
  const auto file_in = [](const std::string& folder, const char* name) {
    return join(folder.empty() ? ".babel" : folder + "/.babel", name);
  };
  for (const char* const name : {"handoff.json", "intent.json"}) {
    std::string path = file_in(place, name);
    for (const std::vector<std::string>& question :
         {std::vector<std::string>{"diff", "--cached", "-M", "--name-status", "--diff-filter=R"},
          {"log", "--follow", "-M", "--name-status", "--diff-filter=R", "--format=", "--",
           ":(literal)" + path}}) {
      // Each rename is three entries: its score, the old path and the new one. The latest is first.
      const Result<std::vector<std::string>> renames = git.list(question);
      for (std::size_t i = 0; renames && i + 2 < renames->size(); i += 3) {
        if ((*renames)[i + 2] != path) continue;
        path = (*renames)[i + 1];
        for (const std::string& candidate : candidates) {
          if (file_in(candidate, name) == path) return candidate;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Memory::Memory(const Project& project) : project_(project), checkout_(find_checkout(project.root)) {
  if (!checkout_) {
    shared_ = local_ = join(project.root, ".babel/state");
    return;
  }
  place_ = place_in(*checkout_, project.root);
  shared_ = memory_in(checkout_->common_folder, place_);
  if (!os::exists(shared_)) follow_move();
  if (const auto target = link_target(shared_)) shared_ = join(parent_of(shared_), *target);
  local_ = checkout_->name().empty() ? shared_ : memory_in(checkout_->git_folder, place_);
}

/// A link leads the new place to the old memory, which branches from before the move still use.
void Memory::follow_move() {
  const std::set<std::string> deserted = deserted_places(*checkout_);
  if (deserted.empty() || !holds_project(project_.root)) return;
  const Result<std::string> marked = read_file(project_.file(origin_file));
  const std::optional<std::string> origin =
      marked && deserted.contains(*marked) ? *marked : renamed_from(*checkout_, place_, deserted);
  if (!origin) {
    // An empty memory saves asking git again.
    static_cast<void>(make_folders(shared_));
    return;
  }
  const std::string old = memory_in(checkout_->common_folder, *origin);
  const std::string key = link_target(old).value_or(key_of(*origin));
  if (::symlink(key.c_str(), shared_.c_str()) != 0) shared_ = old;
  // If this fails, the old place only keeps its rules.
  static_cast<void>(write_atomically(join(old, destination_file), place_));
}

std::string Memory::shared(std::string_view name) const { return join(shared_, name); }

std::string Memory::local(std::string_view name) const { return join(local_, name); }

bool Memory::exists() const { return os::exists(shared_); }

Status Memory::create() const {
  if (!checkout_) {
    TRY(project_.state_folder());
    return {};
  }
  for (const std::string& folder : {shared_, local_}) {
    if (is_folder(folder)) continue;
    const Status made = make_folders(folder);
    if (made) continue;
    return Error{made.error().message,
                 "babelci keeps its state in git's folder. Run this where that can be written, as "
                 "outside a sandbox."};
  }
  const std::string origin = project_.file(origin_file);
  // Without it, only a move of the folder would go unnoticed.
  if (is_folder(project_.path(".babel")) && !os::exists(origin) && project_.state_folder())
    static_cast<void>(write_atomically(origin, place_));
  return {};
}

std::vector<Project> projects_around(const std::string& folder) {
  const std::optional<Checkout> checkout = find_checkout(folder);
  std::vector<Project> projects;
  for (std::string here = folder;; here = parent_of(here)) {
    if (holds_project(here) || (checkout && is_remembered(*checkout, place_in(*checkout, here))))
      projects.push_back({here, here});
    if (here == parent_of(here) || is_checkout_top(here)) return projects;
  }
}

Result<Project> require_known_project() {
  const std::string here = TRY(current_folder());
  const std::vector<Project> projects = projects_around(here);
  if (projects.empty()) return require_project();
  return Project{projects[0].root, relative_to(projects[0].root, here)};
}

std::vector<Project> remembered_projects(const Checkout& checkout) {
  std::vector<Project> projects;
  for (const std::string& key : names_in(join(checkout.common_folder, "babelci"))) {
    const std::optional<std::string> place = place_of_key(key);
    if (!place) continue;
    const std::string root = place->empty() ? checkout.top : join(checkout.top, *place);
    if (is_folder(root) &&
        (has_project_folder(checkout, *place) || is_remembered(checkout, *place)))
      projects.push_back({root, root});
  }
  return projects;
}

}  // namespace babelci::os
