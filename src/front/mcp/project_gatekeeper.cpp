#include "front/mcp/project_gatekeeper.hpp"

#include <algorithm>
#include <exception>

#include "core/base/cure.hpp"
#include "core/base/glob.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/report/decision.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::mcp {
namespace {

using guard::Decision;

constexpr std::string_view prefix = "mcp__";
constexpr std::string_view not_run = "babelci guard proxy did not run this call.\n";

/// Whether a glob such as `mcp__mail__send` would match the tool, were its server so named.
bool would_match_if_named(std::string_view pattern, std::string_view tool) {
  if (!pattern.starts_with(prefix)) return false;
  const std::size_t end_of_server = pattern.find("__", prefix.size());
  return end_of_server == std::string_view::npos ||
         glob::matches(pattern.substr(end_of_server + 2), tool);
}

/// A call that continues finds its own claim still open, and its own approval used up.
bool is_held_only_by_itself(const Decision& decision) {
  return !decision.allows() &&
         std::all_of(decision.reasons.begin(), decision.reasons.end(), [](const auto& reason) {
           return reason.cause == guard::Cause::unknown_outcome ||
                  reason.cause == guard::Cause::approval;
         });
}

}  // namespace

ProjectGatekeeper::ProjectGatekeeper(os::Project project, std::string server,
                                     std::vector<std::string> folders, os::Console& console)
    : project_(std::move(project)), server_(std::move(server)), console_(console) {
  for (std::string& folder : folders) ProjectGatekeeper::add_root(std::move(folder));
}

void ProjectGatekeeper::add_root(std::string folder) {
  folder = os::resolve(folder);
  if (std::find(folders_.begin(), folders_.end(), folder) == folders_.end()) {
    folders_.push_back(std::move(folder));
  }
}

Admission ProjectGatekeeper::admit(const guard::Action& call, const app::ToolCall* resumed) {
  Result<Admission> admission = Error();
  try {
    admission = decide(call, resumed);
  } catch (const std::exception& broken) {
    admission = Error{text::format("internal error: {}", broken.what())};
  }
  if (admission) return *std::move(admission);
  console_.error(admission.error());
  return {text::format("{}It could not be checked: {}\n", not_run, with_cure(admission.error()))};
}

Result<Admission> ProjectGatekeeper::decide(const guard::Action& call,
                                            const app::ToolCall* resumed) {
  if (resumed != nullptr &&
      is_held_only_by_itself(TRY(TRY(app::CallGuard::open(*resumed)).decide()))) {
    return Admission{.claim = *resumed};
  }
  app::ToolCall named{call, {}, os::random_hex(8), project_.root, true};
  if (server_.empty()) {
    TRY(check_naming(call.tool));
  } else {
    named.action.tool = text::format("{}{}__{}", prefix, server_, call.tool);
  }
  const Start start = TRY(strictest_start(named));
  named.folder = start.folder;
  const Decision decision = TRY(TRY(app::CallGuard::open(named)).claim());
  if (decision.allows()) {
    Admission admission{.advice = report::advice_text(decision)};
    if (!decision.claims.empty()) admission.claim = std::move(named);
    return admission;
  }
  std::string refusal = std::string(not_run) + report::decision_text(decision);
  if (start.matters) {
    refusal += text::format(
        "The server might start a relative path at {}. If you meant another file, give its "
        "absolute path.\n",
        text::excerpt(start.folder, 500));
  }
  return Admission{std::move(refusal)};
}

/// A rule that was written for this tool must not lapse because the server was given no name.
Status ProjectGatekeeper::check_naming(const std::string& tool) const {
  const std::optional<app::ProjectGuard> guarded =
      TRY(app::ProjectGuard::find(project_, project_.root));
  if (!guarded) return {};
  for (const guard::Rule& rule : guarded->contract().rules) {
    if (!would_match_if_named(rule.tool, tool) || glob::matches(rule.tool, tool)) continue;
    return Error{text::format("rule {} is for {}, and the proxy does not know this server's name",
                              text::excerpt(rule.id), text::excerpt(rule.tool)),
                 "The owner adds --name NAME to `babelci guard proxy`."};
  }
  return {};
}

/// Only the server knows where its relative paths start, so a call must pass from each folder.
Result<ProjectGatekeeper::Start> ProjectGatekeeper::strictest_start(app::ToolCall call) const {
  if (folders_.size() == 1) return Start{folders_.front()};
  std::vector<std::pair<guard::Verdict, std::size_t>> weights;
  for (const std::string& folder : folders_) {
    call.folder = folder;
    const Decision decision = TRY(TRY(app::CallGuard::open(call)).decide());
    weights.emplace_back(decision.verdict, decision.claims.size());
  }
  const auto worst = std::max_element(weights.begin(), weights.end());
  return Start{folders_[static_cast<std::size_t>(worst - weights.begin())],
               std::min_element(weights.begin(), weights.end())->first != worst->first};
}

void ProjectGatekeeper::settle(const app::ToolCall& claim, guard::Outcome outcome) {
  const Status recorded = app::record_outcome(claim, [=] { return outcome; });
  if (recorded) return;
  console_.err(text::format("babelci: the outcome of {} could not be recorded, so it is unknown\n",
                            text::excerpt(claim.action.tool)));
  console_.error(recorded.error());
}

}  // namespace babelci::mcp
