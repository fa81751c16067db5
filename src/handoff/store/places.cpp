#include "handoff/store/places.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

constexpr const char* every_handoff = ":(top,glob)**/.babel/handoff.json";

Error kept_elsewhere(const std::string& what) {
  return {what + ", so this repository has no history of the handoff",
          "Make .babel a folder of this repository, and commit it."};
}

struct TreeEntry {
  std::string mode;
  std::string id;
  std::string path;
};

Result<std::vector<TreeEntry>> entries_at(const os::Git& git, const std::string& commit,
                                          const std::string& place) {
  std::vector<TreeEntry> entries;
  for (const std::string& line :
       TRY(git.list({"ls-tree", "--full-tree", commit, "--", ":(literal)" + place,
                     ":(literal)" + place + "/"}))) {
    const std::size_t tab = line.find('\t');
    const std::vector<std::string_view> fields =
        text::split(std::string_view(line).substr(0, tab), ' ');
    entries.push_back(
        {std::string(fields.front()), std::string(fields.back()), line.substr(tab + 1)});
  }
  return entries;
}

Result<std::vector<std::string>> places_in_diff(const os::Git& git, const char* filter,
                                                const std::string& from, const std::string& to) {
  std::vector<std::string> words{
      "diff", "--name-only", "--no-renames", "--no-relative", "--no-ext-diff", filter, from};
  if (!to.empty()) words.push_back(to);
  words.insert(words.end(), {"--", every_handoff});
  std::vector<std::string> places = TRY(git.list(std::move(words)));
  for (std::string& place : places) place = os::parent_of(place);
  return places;
}

}  // namespace

Result<std::vector<std::string>> places_of(const os::Project& project) {
  const std::optional<os::Checkout> checkout = os::find_checkout(project.root);
  const std::string top = checkout ? checkout->top : project.root;
  const std::string folder = os::join(project.root, ".babel");
  std::vector<std::string> places{os::relative_to(folder, top)};
  if (os::exists(os::join(folder, ".git")))
    return kept_elsewhere(".babel is a submodule, or a repository of its own");

  const std::optional<std::string> handoff = os::real_path(os::join(folder, handoff_file));
  if (!handoff || *handoff == os::join(folder, handoff_file)) return places;
  const std::optional<os::Checkout> holder = os::find_checkout(os::parent_of(*handoff));
  if (!holder || holder->top != top)
    return kept_elsewhere("a link leads from .babel out of the repository");
  if (!handoff->ends_with("/" + std::string(handoff_file)))
    return kept_elsewhere("handoff.json is a link to a file of another name");
  places.push_back(os::relative_to(os::parent_of(*handoff), top));
  return places;
}

Status prove_absent(const os::Git& git, const std::string& commit, const std::string& place,
                    std::string_view name) {
  constexpr int most_links = 8;
  const std::string shown = text::format("{}:{}/{}", commit.substr(0, 7), place, name);
  std::string folder = place;
  for (int links = 0; links < most_links; ++links) {
    std::optional<std::string> onward;
    for (const TreeEntry& entry : TRY(entries_at(git, commit, folder))) {
      if (entry.path == os::join(folder, name)) return os::missing_object_error(shown);
      if (entry.path != folder) continue;
      if (entry.mode == "160000")
        return kept_elsewhere(text::format("{} is a submodule in {}", folder, commit.substr(0, 7)));
      if (entry.mode == "120000") onward = TRY(git.run({"cat-file", "blob", entry.id}));
    }
    if (!onward) return {};
    folder = os::relative_to(os::join("/top/" + os::parent_of(folder), *onward), "/top");
    if (onward->starts_with('/') || folder.starts_with("..")) break;
  }
  return kept_elsewhere(
      text::format("a link leads from {} out of the repository in {}", place, commit.substr(0, 7)));
}

Result<std::vector<std::string>> places_left(const os::Git& git, const std::string& from,
                                             const std::string& to) {
  return places_in_diff(git, "--diff-filter=D", from, to);
}

Result<std::vector<std::string>> places_changed(const os::Git& git, const std::string& from,
                                                const std::string& to) {
  return places_in_diff(git, "--diff-filter=ADMT", from, to);
}

Result<std::vector<PlacesStep>> steps_with_several_places(const os::Git& git,
                                                          const std::vector<std::string>& commits) {
  std::vector<PlacesStep> steps;
  if (commits.empty()) return steps;
  const std::string families = TRY(
      git.run({"rev-list", "--no-walk", "--parents", "--stdin"}, text::join(commits, "\n") + "\n"));
  std::string pairs;
  for (const std::string_view line : text::split(families, '\n')) {
    const std::vector<std::string_view> ids = text::split(line, ' ');
    for (std::size_t i = 1; i < ids.size(); ++i) {
      steps.push_back({std::string(ids[i]), std::string(ids[0])});
      pairs += text::format("{} {}\n", ids[0], ids[i]);
    }
  }
  // For each pair, git prints the commit and then the paths.
  const std::string listing = TRY(git.run({"diff-tree", "--stdin", "--always", "-r", "-z",
                                           "--name-only", "--no-renames", "--", every_handoff},
                                          pairs));
  std::size_t begun = 0;
  for (const std::string_view entry : text::split(listing, '\0')) {
    if (entry.ends_with(handoff_file)) {
      steps.at(begun - 1).places.push_back(os::parent_of(std::string(entry)));
    } else {
      ++begun;
    }
  }
  std::erase_if(steps, [](const PlacesStep& step) { return step.places.size() < 2; });
  return steps;
}

}  // namespace babelci::app
