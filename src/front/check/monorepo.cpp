#include "front/check/monorepo.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/check/policy_files.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/store/places.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

/// By their places, which are named from the top of the repository.
using Places = std::set<std::string>;

Status add_removed_handoffs(const os::Project& project, const os::Git& git, const std::string& top,
                            const std::string& base, Places& known, report::Gate& gate) {
  for (const std::string& place : TRY(places_left(git, base, history::working_tree))) {
    const std::string folder = os::relative_to(os::join(top, os::parent_of(place)), project.root);
    const bool is_below = folder != "." && !(folder + "/").starts_with("../");
    if (!is_below || !known.insert(place).second) continue;
    const bool is_gone = TRY(git.list({"ls-files", "--", ":(literal)" + folder})).empty() ||
                         !os::is_folder(project.path(folder));
    add_event(gate, project,
              {.change = history::of_whole_handoff(is_gone ? history::gate_rule("project-removed")
                                                           : history::gate_rule("handoff-removed"),
                                                   "the one in " + folder),
               .file = folder + "/.babel/handoff.json"});
  }
  return {};
}

/// With no handoff to follow, only a file that arrives elsewhere unchanged counts as moved.
Result<std::vector<std::string>> removed_policy_files(const os::Git& git, const CheckRun& run) {
  std::vector<std::string> words{"diff",       "--name-only",     "--find-renames=100%",
                                 "--relative", "--diff-filter=D", *run.base.commit,
                                 "--"};
  const std::string_view folders = run.arguments.has("--only-here") ? "" : "**/";
  for (const std::string_view name : policy_file_names())
    words.push_back(text::format(":(glob){}.babel/{}", folders, name));
  return git.list(std::move(words));
}

}  // namespace

Result<std::vector<os::Project>> projects_below(const os::Project& project, const os::Git& git) {
  std::set<std::string> folders;
  for (const std::string& path :
       TRY(git.list({"ls-files", "--", ":(glob)*/**/.babel/*.json", ":(glob)*/**/.babel"})))
    folders.insert(path.substr(0, path.rfind("/.babel")));
  std::vector<os::Project> projects;
  for (const std::string& folder : folders) {
    if (os::is_folder(project.path(folder)))
      projects.push_back({os::join(project.root, folder), project.path(folder)});
  }
  return projects;
}

Status require_checked_out(const os::Project& project, const os::Git& git, const CheckRun& run) {
  const std::optional<os::Checkout> checkout = os::find_checkout(project.root);
  if (!checkout || !os::exists(os::join(checkout->git_folder, "info/sparse-checkout"))) return {};
  constexpr const char* files = ":(glob)**/.babel/*.json";
  const std::vector<std::string> changed =
      run.base.commit && !run.arguments.has("--only-here")
          ? TRY(git.list({"diff", "--name-only", "--no-renames", "--relative", *run.base.commit,
                          "--", files}))
          : std::vector<std::string>();
  for (const std::string& entry : TRY(git.list({"ls-files", "-t", "--", files}))) {
    const std::string path = entry.substr(2);
    const bool is_needed = path.starts_with(".babel/") ||
                           std::find(changed.begin(), changed.end(), path) != changed.end();
    if (!entry.starts_with("S ") || !is_needed || os::exists(project.path(path))) continue;
    return Error{text::format("this sparse checkout leaves out {}, so it cannot be checked",
                              project.path(path)),
                 text::format("Run `git sparse-checkout add {}`.",
                              text::shell_word(project.path(os::parent_of(path))))};
  }
  return {};
}

Status add_removed_projects(const os::Project& project, const os::Git& git, const CheckRun& run,
                            report::Gate& gate) {
  const std::optional<os::Checkout> checkout = os::find_checkout(project.root);
  if (!run.base.commit || !checkout) return {};
  Places known(run.places_seen.begin(), run.places_seen.end());
  if (!run.arguments.has("--only-here"))
    TRY(add_removed_handoffs(project, git, checkout->top, *run.base.commit, known, gate));
  for (const std::string& path : TRY(removed_policy_files(git, run))) {
    if (known.contains(os::relative_to(os::join(project.root, os::parent_of(path)), checkout->top)))
      continue;
    add_event(
        gate, project,
        {.change = {history::gate_rule("policy-loosened"), path, "removed", {}, {}}, .file = path});
  }
  return {};
}

}  // namespace babelci::app
