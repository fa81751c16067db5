#include "core/os/memory.hpp"

#include <unistd.h>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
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
  const Result<std::string> origin = read_file(project_.file(origin_file));
  if (!origin || *origin == place_ || has_project_folder(*checkout_, *origin)) return;
  const std::string old = memory_in(checkout_->common_folder, *origin);
  if (!is_folder(old)) return;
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
    if (here == parent_of(here) || exists(join(here, ".git"))) return projects;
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
