#include "guard/store/gate.hpp"

#include "core/command/catalog.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/rules/entries.hpp"
#include "guard/rules/plan.hpp"
#include "guard/store/constraints.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {

using guard::Decision;

const guard::Installation& installation() {
  static const guard::Installation known = [] {
    guard::Installation made{{}, hook_settings()};
    for (const Listing& listing : catalog())
      made.commands.push_back({listing.command->name, listing.audience, listing.owner_options});
    return made;
  }();
  return known;
}

Result<Gate> Gate::load(const std::string& path, os::Project project, std::string folder) {
  Gate gate;
  gate.source_ = TRY(load_file(path));
  gate.contract_ = TRY(gate.source_.parse_as(guard::read_contract));
  gate.project_ = std::move(project);
  gate.folder_ = std::move(folder);
  gate.home_ = os::environment("HOME").value_or("");
  return gate;
}

Result<Gate> Gate::open(const os::Project& project, const std::string& folder) {
  Result<Gate> gate = load(project.file(contract_file), project, shell::normalise(folder));
  if (gate || !os::is_absent(project.file(contract_file))) return gate;
  Journal journal = TRY(Journal::read(project));
  const auto authorized = TRY(guard::Records(journal).last_authorized());
  if (!authorized) {
    return Error{"this project has no .babel/intent.json", "Run `babelci guard init`."};
  }
  return Error{".babel/intent.json was authorized and is now gone, so everything is denied",
               "The owner restores it, from git say, or runs `babelci guard end`."};
}

Result<Gate> Gate::here() {
  const std::optional<os::Project> project = os::find_project();
  if (!project) {
    return Error{"no .babel folder here or above",
                 "Run `babelci guard init` in the project's root."};
  }
  return open(*project, TRY(os::current_folder()));
}

Result<Gate> Gate::from(const Arguments& arguments) {
  if (!arguments.has("--intent")) return here();
  const std::string folder = TRY(os::current_folder());
  Gate gate = TRY(load(arguments["--intent"], {folder, "."}, folder));
  gate.is_trial_ = true;
  return gate;
}

guard::Situation Gate::situation(guard::Store& state) {
  const auto digest_of = [this](const std::vector<std::string>& watch) -> Result<std::string> {
    std::string& digest = digests_[watch];
    if (digest.empty()) digest = app::digest_of(TRY(watched_files(watch, surroundings())));
    return digest;
  };
  return {surroundings(), installation(), state, os::now_seconds(), digest_of, !is_trial_};
}

Result<guard::Store*> Gate::state() {
  if (is_trial_) return &no_state_;
  if (!journal_) journal_ = TRY(Journal::read(project_));
  return &*journal_;
}

Result<guard::Standing> Gate::standing() {
  std::vector<guard::Must> musts;
  const auto constraints = TRY(handoff_constraints(project_));
  for (const HandoffConstraint& constraint :
       constraints.value_or(std::vector<HandoffConstraint>())) {
    if (constraint.is_must) musts.push_back({constraint.id, constraint.statement});
  }
  return guard::standing_of(contract_, musts, situation(*TRY(state())));
}

Status Gate::require_authorization() {
  const guard::Authorization authorization = TRY(guard::authorization_of(contract_, *TRY(state())));
  if (authorization == guard::Authorization::current) return {};
  return Error{.message = authorization == guard::Authorization::missing
                              ? "it has not been authorized"
                              : "it has changed since it was authorized",
               .hint = "The owner reads it and runs `babelci guard authorize`.",
               .file = source_.name};
}

Result<Decision> Gate::decide(const guard::Action& action, const guard::Terms& terms) {
  Decision decision = TRY(guard::decide(contract_, action, situation(*TRY(state())), terms));
  quote_constraints(decision);
  return decision;
}

Result<Decision> Gate::decide_probing(const guard::Action& action, const guard::Terms& terms) {
  Decision decision = TRY(decide(action, terms));
  bool probed = false;
  for (const guard::Reason& reason : decision.reasons) {
    if (reason.cause != guard::Cause::unknown_outcome) continue;
    const auto attempt = TRY(guard::Records(*TRY(state())).attempt(reason.action));
    if (!attempt || !attempt->is_open() || !has_surely_ended(project_, *attempt)) continue;
    const Result<Outcome> outcome = probe(*this, *attempt);
    if (!outcome || *outcome == Outcome::unknown) continue;
    TRY(reconcile(project_, *attempt, *outcome, "probe"));
    probed = true;
  }
  return probed ? decide(action, terms) : decision;
}

Result<Decision> Gate::claim(const guard::Action& action, const guard::Terms& terms,
                             const guard::Claimant& claimant) {
  Journal journal = TRY(Journal::write(project_));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  Decision decision = TRY(guard::decide(contract_, action, situation(journal), terms));
  if (!decision.allows()) {
    quote_constraints(decision);
    return decision;
  }
  for (const guard::Claim& claim : decision.claims) {
    TRY(journal.append(guard::entry::claimed(claim, claimant)));
  }
  TRY(transaction.commit());
  return decision;
}

void Gate::log_denial(const Decision& decision) const {
  constexpr int patience_ms = 250;
  if (decision.reasons.front().cause == guard::Cause::unauthorized) return;
  if (Result<Journal> journal = Journal::write(project_, patience_ms)) {
    static_cast<void>(journal->record(guard::entry::denied(decision)));
  }
}

void Gate::quote_constraints(Decision& decision) const {
  std::optional<std::vector<HandoffConstraint>> constraints;
  for (guard::Reason& reason : decision.reasons) {
    if (reason.constraint.empty()) continue;
    if (!constraints) {
      // A handoff that cannot be read costs the quotation, and never the denial.
      const auto read = handoff_constraints(project_);
      if (!read || !*read) return;
      constraints = *read;
    }
    if (const auto* const found = guard::find_id(*constraints, reason.constraint)) {
      reason.quote = found->statement;
    }
  }
}

Exit exit_for(guard::Verdict verdict) {
  return verdict == guard::Verdict::allow   ? Exit::pass
         : verdict == guard::Verdict::block ? Exit::fail
                                            : Exit::review;
}

}  // namespace babelci::app
