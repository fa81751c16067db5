// `setup --user`, and its undoing.

#include "core/base/try.hpp"
#include "core/os/own_program.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/installation.hpp"
#include "front/hooks/user_level.hpp"
#include "front/setup/commands.hpp"
#include "front/setup/preview.hpp"
#include "guard/rules/packs.hpp"

namespace babelci::setup {
namespace {

Status need_home() {
  if (os::environment("HOME")) return {};
  return Error{"HOME is not set", "Set it to your home folder."};
}

}  // namespace

Result<app::Exit> set_up_user(const Request& request) {
  TRY(need_home());
  Hosts served = request.named;
  for (const hooks::Host* const host : hooks::hosts()) {
    if (request.named.empty() && hooks::UserSite(*host).is_in_use()) served.push_back(host);
  }
  if (served.empty()) {
    return Error{"no host has a folder in your home",
                 text::format("Name one with --host: {}.", text::join(hooks::host_names(), ", "))};
  }
  Preview preview;
  Hosts to_install;
  for (const hooks::Host* const host : served) {
    const hooks::UserSite site(*host);
    const bool is_current = TRY(hooks::is_installed(site.folder(), site.host()));
    if (is_current) continue;
    to_install.push_back(host);
    preview.steps.push_back(text::format("install the hooks for {}, in {}", host->title,
                                         text::printable(site.host().wiring.file)));
  }
  const bool lacks_spare = os::needs_spare();
  if (lacks_spare) preview.steps.emplace_back(spare_step);
  if (!to_install.empty()) {
    for (const guard::Pack& pack : guard::packs())
      preview.changes.push_back({notes::Change::Kind::pack, std::string(pack.name)});
    preview.replay = replay(nullptr, preview.changes, request.console);
    preview.remarks.emplace_back(
        "The packs apply in each repository that has no rulebook of its own.");
  }
  const auto carry_out = [&]() -> Result<std::vector<std::string>> {
    for (const hooks::Host* const host : to_install) {
      const hooks::UserSite site(*host);
      TRY(hooks::install(site.folder(), site.host()));
    }
    std::vector<std::string> closing;
    if (lacks_spare) closing.push_back(hooks::keep_program());
    closing.push_back(text::format("Done. Restart {}, and approve the hooks if you are asked.",
                                   titles_of(to_install.empty() ? served : to_install)));
    return closing;
  };
  return confirm_and_run(preview, carry_out, request.arguments, request.console);
}

Result<app::Exit> undo_user(const Request& request) {
  TRY(need_home());
  Preview preview;
  Hosts installed;
  for (const hooks::Host* const host : request.named.empty()
                                           ? Hosts(hooks::hosts().begin(), hooks::hosts().end())
                                           : request.named) {
    const hooks::UserSite site(*host);
    const hooks::Wired wired = hooks::wired(site.folder(), site.host());
    if (!wired.is_mentioned) continue;
    if (wired.damage) return *wired.damage;
    installed.push_back(host);
    preview.steps.push_back(text::format("remove the hooks for {} from {}", host->title,
                                         text::printable(site.host().wiring.file)));
  }
  const auto carry_out = [&]() -> Result<std::vector<std::string>> {
    for (const hooks::Host* const host : installed) {
      const hooks::UserSite site(*host);
      TRY(hooks::uninstall(site.folder(), site.host()));
      TRY(hooks::remove_if_blank(site.folder(), site.host()));
    }
    return std::vector<std::string>{"Done."};
  };
  return confirm_and_run(preview, carry_out, request.arguments, request.console);
}

}  // namespace babelci::setup
