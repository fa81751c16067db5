#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "front/setup/commands.hpp"

namespace babelci::setup {
namespace {

using app::Parameter;

/// The project, or else the top of the repository, or else the current folder.
Result<os::Project> site() {
  if (std::optional<os::Project> project = os::find_project()) return *std::move(project);
  const std::string here = TRY(os::current_folder());
  const std::optional<os::Checkout> checkout = os::find_checkout(here);
  const std::string root = checkout ? checkout->top : here;
  if (os::real_path(os::environment("HOME").value_or("")) == root) {
    return Error{"this is your home folder, and no project",
                 "Go to a project, or run `babelci setup --user` to cover all of them."};
  }
  return os::Project{root, os::relative_to(root, here)};
}

Result<app::Exit> run_setup(const app::Arguments& arguments, os::Console& console) {
  Request request{arguments, console, {}};
  const std::vector<std::string>& names = arguments.values("--host");
  for (const hooks::Host* const host : hooks::hosts()) {
    if (std::find(names.begin(), names.end(), host->name) != names.end())
      request.named.push_back(host);
  }
  const bool undoes = arguments.has("--remove");
  if (arguments.has("--with") && (undoes || arguments.has("--user")))
    return Error{"--with adds rules to one project", "Leave out --user and --remove."};
  if (arguments.has("--user")) return undoes ? undo_user(request) : set_up_user(request);
  const os::Project project = TRY(site());
  return undoes ? undo_project(project, request) : set_up_project(project, request);
}

constexpr Parameter setup_parameters[] = {
    {"-y,--yes", "Go ahead without asking"},
    {.name = "--host",
     .help = "Serve this host; by default each that is in use",
     .value = "HOST",
     .count = Parameter::Count::any,
     .list_choices = hooks::host_names},
    {"--with", "Also offer the rules of this draft rulebook", "FILE"},
    {"--user", "Install the hooks for all of your repositories, and change none of them"},
    {"--remove", "Undo it; with --host, only that host's hooks"},
    {"-v,--verbose", "List every sentence that gave no rule"},
    app::json_flag,
};

}  // namespace

std::string titles_of(const Hosts& hosts) {
  std::string titles;
  for (const hooks::Host* const host : hosts) {
    if (!titles.empty()) titles += host == hosts.back() ? " and " : ", ";
    titles += host->title;
  }
  return titles;
}

constinit const app::Command command{
    "setup",
    "Turn your notes into enforced rules, and install the hooks (owner)",
    "It reads AGENTS.md and its like, and shows each rule beside its sentence, with the calls in "
    "past sessions that it would have stopped. On a terminal you accept all or pick. Otherwise it "
    "writes nothing without --yes. Run it again when the notes change.",
    setup_parameters,
    "babelci setup\n"
    "babelci setup --user --yes\n"
    "babelci setup --remove",
    run_setup};

}  // namespace babelci::setup
