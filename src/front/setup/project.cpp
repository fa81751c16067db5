// `setup` for one project.

#include <algorithm>

#include "core/os/checkout.hpp"
#include "core/os/own_program.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/doctor.hpp"
#include "front/hooks/installation.hpp"
#include "front/hooks/user_level.hpp"
#include "front/setup/commands.hpp"
#include "front/setup/contract.hpp"
#include "front/setup/notes.hpp"
#include "front/setup/preview.hpp"
#include "front/setup/proposals.hpp"
#include "handoff/commands/author/init.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::setup {
namespace {

using hooks::Host;

bool is_in_use(const os::Project& project, const Host& host) {
  const std::vector<std::string_view> signs = text::split(host.places.signs, ' ');
  return hooks::UserSite(host).is_in_use() ||
         std::any_of(signs.begin(), signs.end(),
                     [&](std::string_view sign) { return os::exists(project.path(sign)); });
}

/// After the first run, a host that was left out stays out until it is named.
Hosts hosts_to_serve(const os::Project& project, const Request& request, bool is_first) {
  if (!request.named.empty()) return request.named;
  Hosts installed;
  Hosts in_use;
  for (const Host* const host : hooks::hosts()) {
    const bool is_installed = hooks::wired(project, *host).is_mentioned;
    if (is_installed) installed.push_back(host);
    if (is_installed || is_in_use(project, *host)) in_use.push_back(host);
  }
  return is_first || installed.empty() ? in_use : installed;
}

class ProjectSetup {
 public:
  ProjectSetup(const os::Project& project, const Request& request, ContractFile contract)
      : project_(project),
        request_(request),
        contract_(std::move(contract)),
        notes_(project),
        revision_(notes_.revise(contract_.document())) {}

  Result<app::Exit> run() {
    if (const std::optional<std::string> draft = request_.arguments.value("--with")) {
      const std::vector<notes::Change> proposed = TRY(proposals_in(*draft, contract_.document()));
      revision_.changes.insert(revision_.changes.begin(), proposed.begin(), proposed.end());
    }
    TRY(contract_.check(notes::revised(revision_)));
    plan_contract();
    TRY(plan_files());
    preview_.replay = replay(&project_, preview_.changes, request_.console);
    return confirm_and_run(
        preview_, [this] { return carry_out(); }, request_.arguments, request_.console);
  }

 private:
  void plan_contract() {
    preview_.changes = revision_.changes;
    for (const notes::Compiled& sentence : notes_.sentences) {
      if (!sentence.obstacle.empty() || (sentence.rules.empty() && !sentence.is_covered))
        preview_.left_out.push_back(sentence);
    }
    for (const Error& error : notes_.found.unread)
      preview_.remarks.push_back(text::format("Not read: {}. {}", describe(error), error.hint));
    if (notes_.found.read.empty() && notes_.found.unread.empty() && !preview_.changes.empty())
      preview_.remarks.emplace_back(
          "There are no notes. Write your rules in AGENTS.md, and run this again.");

    const std::string file = text::printable(project_.file(app::contract_file));
    if (contract_.document()["babel_intent"].text() != guard::contract_version)
      preview_.steps.push_back(
          text::format("move {} to version {}", file, guard::contract_version));
    if (contract_.exists() && !contract_.is_authorized()) {
      preview_.steps.push_back(text::format("authorize what {} holds already", file));
      if (!contract_.unauthorized_parts().empty())
        preview_.remarks.emplace_back(text::trim(contract_.unauthorized_parts()));
    } else if (!preview_.changes.empty() || notes::revised(revision_) != contract_.document()) {
      preview_.steps.push_back(
          text::format("{} {}, and authorize it", contract_.exists() ? "update" : "write", file));
    }
  }

  /// Every settings file is tried before the first is written.
  Status plan_files() {
    lacks_handoff_ = !os::exists(project_.file(app::handoff_file)) &&
                     !os::exists(project_.file(app::expectation_file));
    if (lacks_handoff_) preview_.steps.emplace_back("start a handoff beside it");
    lacks_driver_ = os::find_checkout(project_.root) && !app::has_merge_driver(project_);
    if (lacks_driver_) preview_.steps.emplace_back("register the merge driver in this clone");

    const Hosts served =
        hosts_to_serve(project_, request_, !notes::is_set_up(contract_.document()));
    for (const Host* const host : served) {
      if (const hooks::Wired wired = hooks::wired(project_, *host);
          wired.is_mentioned && wired.damage) {
        // The hooks were pasted by hand, into a file with comments or the like.
        preview_.remarks.push_back(text::format("The hooks for {} were not checked: {}.",
                                                host->title, describe(*wired.damage)));
        continue;
      }
      const bool is_current = TRY(hooks::is_installed(project_, *host));
      if (is_current) continue;
      to_install_.push_back(host);
      preview_.steps.push_back(text::format("install the hooks and the skill for {}, in {}",
                                            host->title, project_.path(host->wiring.file)));
    }
    lacks_spare_ = os::needs_spare();
    if (lacks_spare_) preview_.steps.emplace_back(spare_step);
    if (served.empty()) {
      preview_.remarks.push_back(text::format(
          "No host is in use here, so no agent will be stopped. Name one with --host: {}.",
          text::join(hooks::host_names(), ", ")));
    }
    return {};
  }

  /// Each step can be taken twice. The contract comes last, since it marks the run as finished.
  Result<std::vector<std::string>> carry_out() {
    TRY(os::make_folders(project_.path(".babel")));
    if (lacks_handoff_) TRY(app::start_handoff(project_));
    if (lacks_driver_) TRY(app::register_merge_driver(project_));
    for (const Host* const host : to_install_) TRY(hooks::install(project_, *host));
    revision_.changes = preview_.changes;
    const json::Value document = notes::revised(revision_);
    TRY(contract_.write(document, true));

    std::vector<std::string> closing{
        text::format("Done: {} and {} are in force. Commit the new and changed files.",
                     text::count(document["rules"].items().size(), "rule"),
                     text::count(document["packs"].items().size(), "pack"))};
    if (lacks_spare_) closing.push_back(hooks::keep_program());
    for (const Host* const host : to_install_) closing.emplace_back(host->trust_step);
    for (const hooks::Diagnosis& one : to_install_.empty() ? std::vector<hooks::Diagnosis>()
                                                           : hooks::diagnose(project_, nullptr)) {
      if (one.level == hooks::Diagnosis::Level::problem)
        closing.push_back(
            text::format("Still to do ({}): {}\n  {}", one.subject, one.message, one.cure));
    }
    return closing;
  }

  const os::Project& project_;
  const Request& request_;
  const ContractFile contract_;
  const ProjectNotes notes_;
  notes::Revision revision_;
  Preview preview_;
  Hosts to_install_;
  bool lacks_handoff_ = false;
  bool lacks_driver_ = false;
  bool lacks_spare_ = false;
};

}  // namespace

Result<app::Exit> set_up_project(const os::Project& project, const Request& request) {
  ContractFile contract = TRY(ContractFile::open(project));
  return ProjectSetup(project, request, std::move(contract)).run();
}

}  // namespace babelci::setup
