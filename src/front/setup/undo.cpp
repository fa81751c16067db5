// `setup --remove` for one project.

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/installation.hpp"
#include "front/setup/commands.hpp"
#include "front/setup/contract.hpp"
#include "front/setup/preview.hpp"
#include "handoff/commands/author/init.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::setup {
namespace {

bool is_tracked(const os::Project& project, std::string_view from_root) {
  return !os::Git(project.root)
              .ask({"ls-files", "--", std::string(from_root)})
              .value_or("")
              .empty();
}

/// Each step, with the words that announce it.
struct Undoing {
  std::string words;
  std::function<Status()> run;
};

Status plan_hosts(const os::Project& project, const Hosts& named, std::vector<Undoing>& steps) {
  for (const hooks::Host* const host :
       named.empty() ? Hosts(hooks::hosts().begin(), hooks::hosts().end()) : named) {
    const hooks::Wired wired = hooks::wired(project, *host);
    if (!wired.is_mentioned) continue;
    if (wired.damage) return *wired.damage;
    steps.push_back({text::format("remove the hooks and the skill for {}", host->title),
                     [&project, host]() -> Status {
                       TRY(hooks::uninstall(project, *host));
                       return hooks::remove_if_blank(project, *host);
                     }});
  }
  return {};
}

/// What writing leaves in `.babel/`, once nothing else is there.
Status remove_leftovers(const os::Project& project) {
  if (os::holds_project(project.root) && !os::names_in(project.path(".babel")).empty()) return {};
  for (const char* const name : {"state/.gitignore", "state/place"})
    TRY(os::remove_file(project.file(name)));
  for (const char* const name : {".babel/state/edit", ".babel/state", ".babel"})
    os::remove_empty_folders(project.path(name), project.from_here);
  return {};
}

}  // namespace

Result<app::Exit> undo_project(const os::Project& project, const Request& request) {
  std::vector<Undoing> steps;
  TRY(plan_hosts(project, request.named, steps));
  Preview preview;
  std::optional<ContractFile> contract;
  if (request.named.empty()) {
    contract = TRY(ContractFile::open(project));
    const json::Value rest = notes::without_setup(contract->document());
    const std::string file = text::printable(project.file(app::contract_file));
    if (notes::is_set_up(contract->document()) && notes::is_blank(rest)) {
      steps.push_back(
          {text::format("end the rulebook, and remove {}", file), [&] { return contract->end(); }});
    } else if (notes::is_set_up(contract->document())) {
      steps.push_back({text::format("take its rules and packs out of {}, and keep your own", file),
                       [&, rest] { return contract->write(rest, false); }});
    }
    if (app::names_merge_driver(project))
      steps.push_back({"take the merge driver out of this clone",
                       [&] { return app::remove_merge_driver(project); }});
    // To delete a committed handoff would fail `check`.
    if (app::has_blank_handoff(project) && !is_tracked(project, ".babel/handoff.json")) {
      steps.push_back({"remove the handoff, in which nothing was recorded", [&]() -> Status {
                         TRY(os::remove_file(project.file(app::expectation_file)));
                         return os::remove_file(project.file(app::handoff_file));
                       }});
    } else if (!steps.empty() && os::exists(project.file(app::handoff_file))) {
      preview.remarks.push_back(
          text::format("{} stays.", text::printable(project.file(app::handoff_file))));
    }
  }
  for (const Undoing& step : steps) preview.steps.push_back(step.words);
  const auto carry_out = [&]() -> Result<std::vector<std::string>> {
    for (const Undoing& step : steps) TRY(step.run());
    TRY(remove_leftovers(project));
    return std::vector<std::string>{"Done."};
  };
  return confirm_and_run(preview, carry_out, request.arguments, request.console);
}

}  // namespace babelci::setup
