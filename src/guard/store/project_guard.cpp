#include "guard/store/project_guard.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/catalog.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/constraints.hpp"
#include "guard/store/cures.hpp"
#include "guard/store/old_journals.hpp"
#include "guard/store/outcomes.hpp"

namespace babelci::app {
namespace {

using guard::Decision;
using guard::Footing;

std::vector<os::Checkout> worktrees_beside(const os::Memory& memory) {
  return memory.checkout() ? os::other_worktrees(*memory.checkout()) : std::vector<os::Checkout>();
}

Error why_unchecked(const Contracts& contracts) {
  return contracts.damage.value_or(
      Error{".babel/intent.json was authorized and is now gone, so everything is denied",
            "The owner restores it, from git say, or runs `babelci guard end`."});
}

}  // namespace

const guard::Installation& installation() {
  static const guard::Installation known = [] {
    guard::Installation made{{}, hook_settings()};
    for (const Listing& listing : catalog())
      made.commands.push_back({listing.command->name, listing.audience, listing.owner_options});
    return made;
  }();
  return known;
}

Result<Journal> open_journal(const os::Memory& memory) {
  const std::vector<Error> unmerged = merge_old_journals(memory, worktrees_beside(memory));
  if (!unmerged.empty()) return unmerged.front();
  return Journal::read(memory);
}

ProjectGuard::ProjectGuard(const os::Project& project, const std::string& folder)
    : project_(project),
      memory_(project),
      folder_(shell::normalise(folder)),
      home_(os::environment("HOME").value_or("")),
      workspace_(cures_file(memory_)) {}

Result<std::optional<ProjectGuard>> ProjectGuard::find(const os::Project& project,
                                                       const std::string& folder, Concern concern) {
  ProjectGuard found(project, folder);
  found.concern_ = concern;
  const std::vector<os::Checkout> others = worktrees_beside(found.memory_);
  for (const os::Checkout& other : others)
    found.twins_.push_back({shell::normalise(os::join(other.top, found.memory_.place())),
                            other.name().empty() ? "" : other.top});
  found.unmerged_ = merge_old_journals(found.memory_, others);
  found.journal_ = TRY(Journal::read(found.memory_));

  Contracts& contracts = found.contracts_;
  contracts =
      TRY(load_contracts(project, found.memory_, found.records(), concern == Concern::nearest));
  if (contracts.footing == Footing::none) return std::optional<ProjectGuard>();
  if (contracts.footing == Footing::cannot_check) return why_unchecked(contracts);
  if (contracts.footing == Footing::blocks_everything && !found.unmerged_.empty())
    return found.unmerged_.front();
  if (const Result<const guard::Contract*> authorized = found.authorized())
    found.confirmed_with_ = (*authorized)->digest;
  // An approval names one digest, and must satisfy both contracts.
  if (contracts.on_disk && contracts.trusted) contracts.trusted->digest = contracts.on_disk->digest;
  return std::optional(std::move(found));
}

Result<ProjectGuard> ProjectGuard::here() {
  const std::string folder = TRY(os::current_folder());
  const std::vector<os::Project> projects = os::projects_around(folder);
  for (const os::Project& project : projects) {
    std::optional<ProjectGuard> found =
        TRY(find({project.root, os::relative_to(project.root, folder)}, folder));
    if (found) return *std::move(found);
  }
  if (!projects.empty())
    return Error{"this project has no .babel/intent.json", "Run `babelci guard init`."};
  return Error{"no .babel folder here or above", "Run `babelci guard init` in the project's root."};
}

Result<ProjectGuard> ProjectGuard::trying(const std::string& path) {
  const std::string folder = TRY(os::current_folder());
  ProjectGuard draft({folder, "."}, folder);
  Contracts& contracts = draft.contracts_;
  contracts.footing = Footing::unauthorized_alone;
  contracts.source = TRY(load_file(path));
  contracts.on_disk = TRY(contracts.source.parse_as(guard::read_contract));
  return draft;
}

const guard::Contract& ProjectGuard::contract() const {
  static const guard::Contract without_rules;
  if (contracts_.on_disk) return *contracts_.on_disk;
  return contracts_.trusted ? *contracts_.trusted : without_rules;
}

std::vector<const guard::Contract*> ProjectGuard::in_force() const {
  if (contracts_.footing == Footing::stricter_of_two) return {&contract(), &*contracts_.trusted};
  return {&contract()};
}

Result<const guard::Contract*> ProjectGuard::authorized() const {
  if (contracts_.footing == Footing::authorized) return &contract();
  if (contracts_.trusted_is_authorized && contracts_.trusted &&
      contracts_.footing != Footing::blocks_everything)
    return &*contracts_.trusted;
  return Error{.message = contracts_.trusted_is_authorized
                              ? "it has changed since it was authorized"
                              : "it has not been authorized",
               .hint = "The owner reads it and runs `babelci guard authorize`.",
               .file = project_.file(contract_file)};
}

guard::Store& ProjectGuard::state() {
  if (journal_) return *journal_;
  return no_state_;
}

guard::Situation ProjectGuard::situation(guard::Store& state) {
  const auto digest_of = [this](const std::vector<std::string>& watch) -> Result<std::string> {
    std::string& digest = digests_[watch];
    if (digest.empty()) digest = app::digest_of(TRY(watched_files(watch, surroundings())));
    return digest;
  };
  const std::optional<os::Checkout>& checkout = memory_.checkout();
  return {.surroundings = surroundings(),
          .installation = installation(),
          .state = state,
          .now = os::now_seconds(),
          .digest_of = digest_of,
          .needs_authorization = contracts_.footing == Footing::blocks_everything,
          .confirmed_with = confirmed_with_,
          .worktree = checkout ? checkout->name() : "",
          .memory_folder = checkout ? os::parent_of(memory_.shared_folder()) : ""};
}

Result<guard::Standing> ProjectGuard::standing() {
  std::vector<guard::Must> musts;
  const auto constraints = TRY(handoff_constraints(project_));
  for (const HandoffConstraint& constraint :
       constraints.value_or(std::vector<HandoffConstraint>())) {
    if (constraint.is_must) musts.push_back({constraint.id, constraint.statement});
  }
  guard::Standing standing = TRY(guard::standing_of(contract(), musts, situation()));
  standing.footing = contracts_.footing;
  standing.problems = unmerged_;
  if (contracts_.damage) standing.problems.push_back(*contracts_.damage);
  return standing;
}

Result<Decision> ProjectGuard::decide(const guard::Action& action, guard::Terms terms,
                                      guard::Store& state) {
  terms.only_steps_in_project = concern_ == Concern::holds_a_file;
  const guard::Situation now = situation(state);
  std::optional<Decision> decision;
  for (const guard::Contract* const contract : in_force()) {
    Decision answer = TRY(guard::decide(*contract, action, now, terms));
    decision = decision ? stricter(*std::move(decision), std::move(answer)) : std::move(answer);
  }
  const auto is_once = [](const guard::Claim& claim) { return claim.once; };
  if (decision->allows() && !unmerged_.empty() &&
      std::any_of(decision->claims.begin(), decision->claims.end(), is_once))
    return unmerged_.front();
  quote_constraints(*decision);
  return *std::move(decision);
}

Result<Decision> ProjectGuard::decide(const guard::Action& action, const guard::Terms& terms) {
  return decide(action, terms, state());
}

Result<guard::PlanReview> ProjectGuard::review_plan(const std::vector<guard::Action>& actions) {
  guard::PlanReview review = TRY(guard::review_plan(contract(), actions, situation()));
  if (in_force().size() > 1)
    tighten(review, TRY(guard::review_plan(*in_force().back(), actions, situation())));
  for (Decision& step : review.steps) quote_constraints(step);
  return review;
}

Result<Decision> ProjectGuard::decide_probing(const guard::Action& action,
                                              const guard::Terms& terms) {
  Decision decision = TRY(decide(action, terms));
  bool probed = false;
  for (const guard::Reason& reason : decision.reasons) {
    if (reason.cause != guard::Cause::unknown_outcome) continue;
    const auto attempt = TRY(records().attempt(reason.action));
    if (!attempt || !attempt->is_open() || !has_surely_ended(memory_, *attempt)) continue;
    const Result<guard::Outcome> outcome = probe(*this, *attempt);
    if (!outcome || *outcome == guard::Outcome::unknown) continue;
    TRY(reconcile(memory_, *attempt, *outcome, "probe"));
    probed = true;
  }
  return probed ? decide(action, terms) : decision;
}

Result<Decision> ProjectGuard::claim(const guard::Action& action, const guard::Terms& terms,
                                     const guard::Claimant& claimant) {
  Journal journal = TRY(Journal::write(memory_));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  Decision decision = TRY(decide(action, terms, journal));
  if (!decision.allows()) return decision;
  for (const guard::Claim& claim : decision.claims)
    TRY(journal.append(guard::entry::claimed(claim, claimant)));
  TRY(transaction.commit());
  return decision;
}

void ProjectGuard::log_denial(const Decision& decision) const {
  constexpr int patience_ms = 250;
  if (!journal_ || decision.reasons.front().cause == guard::Cause::unauthorized) return;
  if (Result<Journal> journal = Journal::write(memory_, patience_ms)) {
    static_cast<void>(journal->record(guard::entry::denied(decision)));
  }
}

void ProjectGuard::quote_constraints(Decision& decision) const {
  std::optional<std::vector<HandoffConstraint>> constraints;
  for (guard::Reason& reason : decision.allows() ? decision.warnings : decision.reasons) {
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

}  // namespace babelci::app
