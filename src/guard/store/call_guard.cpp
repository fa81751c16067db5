#include "guard/store/call_guard.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/outcomes.hpp"
#include "guard/store/reach.hpp"
#include "guard/store/saved_work.hpp"

namespace babelci::app {
namespace {

using guard::Decision;
using guard::Outcome;

std::string short_digest(std::string_view text) { return crypto::sha256(text).hex().substr(0, 32); }

/// The running attempts of this call. The same text may also be running in another folder.
Result<std::vector<std::string>> attempts_of(const guard::Claimant& claimant, guard::Store& state) {
  std::map<std::string, std::vector<std::string>> by_folder;
  for (const guard::Attempt& open : TRY(guard::Records(state).open_attempts())) {
    if (open.claimant.is(claimant)) by_folder[open.claimant.folder].push_back(open.id);
  }
  return by_folder.size() == 1 ? by_folder.begin()->second : by_folder[claimant.folder];
}

std::vector<os::Project> projects_with_memory(const std::string& folder) {
  const std::optional<os::Checkout> checkout = os::find_checkout(folder);
  return checkout ? os::remembered_projects(*checkout) : os::projects_around(folder);
}

bool asks_before_once(const ProjectGuard& project) {
  for (const guard::Contract* const contract : project.in_force()) {
    for (const guard::Rule& rule : contract->rules) {
      if (rule.once && rule.needs_approval) return true;
    }
  }
  return false;
}

/// Records a call that ran on its user's approval, which the host asked for.
Status record_approved_call(ProjectGuard& project, const ToolCall& call,
                            const std::function<Outcome()>& ask) {
  if (!asks_before_once(project)) return {};
  // It has run, so whatever the decision is by now, its actions must not run again.
  const Decision decision = TRY(project.decide(call.action));
  if (decision.claims.empty()) return {};
  const Outcome outcome = ask();
  const guard::Claimant claimant = claimant_of(call);
  std::vector<std::string> actions;
  for (const guard::Claim& claim : decision.claims) {
    if (!claim.once || (outcome == Outcome::failed && claim.decides_exit)) continue;
    Journal journal = TRY(Journal::write(project.memory()));
    os::sqlite::Transaction transaction = TRY(journal.begin());
    const auto earlier = TRY(guard::Records(journal).attempt(claim.action));
    if (earlier && earlier->outcome != Outcome::failed) continue;
    TRY(journal.append(guard::entry::claimed(claim, claimant)));
    TRY(transaction.commit());
    actions.push_back(claim.action);
  }
  return actions.empty() ? Status() : finish(project.memory(), actions, claimant, outcome);
}

}  // namespace

guard::Claimant claimant_of(const ToolCall& call) {
  return {short_digest(call.action.tool + '\0' + call.id + '\0' + guard::essence_of(call.action)),
          short_digest(call.folder),
          {},
          call.ticket};
}

Status CallGuard::add(const os::Project& project, Concern concern) {
  for (const ProjectGuard& known : projects_) {
    const std::span<const shell::Twin> twins = known.surroundings().twins;
    if (known.project().root == project.root ||
        std::any_of(twins.begin(), twins.end(),
                    [&](const shell::Twin& twin) { return twin.root == project.root; }))
      return {};
  }
  if (std::optional<ProjectGuard> found = TRY(ProjectGuard::find(project, call_.folder, concern)))
    projects_.push_back(*std::move(found));
  return {};
}

Result<CallGuard> CallGuard::open(ToolCall call, guard::Terms terms) {
  CallGuard guard(std::move(call), std::move(terms));
  const std::string& folder = guard.call_.folder;
  const std::string& origin = guard.call_.origin;
  const auto add_around = [&](const std::string& place) -> Status {
    for (const os::Project& project : os::projects_around(place))
      TRY(guard.add(project, guard.projects_.empty() ? Concern::nearest : Concern::enclosing));
    return {};
  };
  TRY(add_around(folder));
  const bool origin_counts =
      guard.projects_.empty() || guard.call_.is_bound_to_origin || shell::inside(origin, folder);
  if (!origin.empty() && origin != folder && origin_counts) TRY(add_around(origin));
  if (guard.projects_.empty() && guard.call_.has_default_packs) {
    if (auto defaults = ProjectGuard::of_default_packs(origin.empty() ? folder : origin, folder))
      guard.projects_.push_back(*std::move(defaults));
  }
  for (const os::Project& project : projects_reached(guard.call_.action, folder))
    TRY(guard.add(project, Concern::holds_a_file));
  return guard;
}

Result<Decision> CallGuard::decide() {
  Decision decision;
  for (ProjectGuard& project : projects_) {
    Decision answer = TRY(project.decide(call_.action, terms_));
    decision = &project == projects_.data() ? std::move(answer)
                                            : stricter(std::move(decision), std::move(answer));
  }
  return decision;
}

guard::Claimant CallGuard::claimant(const std::optional<RunningMark>& mark) const {
  return mark ? guard::Claimant{.token = mark->token()} : claimant_of(call_);
}

Result<Decision> CallGuard::claim_in(std::size_t project) {
  const os::Memory& memory = projects_[project].memory();
  Held held{project, {}, {}};
  if (attends_) held.mark = TRY(RunningMark::create(memory));
  Result<Decision> decision = projects_[project].claim(call_.action, terms_, claimant(held.mark));
  for (std::size_t i = 0; decision && decision->allows() && i < decision->claims.size(); ++i) {
    if (decision->claims[i].once) held.actions.push_back(decision->claims[i].action);
  }
  if (!held.actions.empty()) {
    held_.push_back(std::move(held));
  } else if (held.mark) {
    RunningMark::remove(memory, held.mark->token());
  }
  return decision;
}

Result<Decision> CallGuard::claim() {
  std::vector<Decision> answers;
  for (ProjectGuard& project : projects_)
    answers.push_back(TRY(project.decide_probing(call_.action, terms_)));
  const auto all_allow = [&] {
    return std::all_of(answers.begin(), answers.end(), std::mem_fn(&Decision::allows));
  };

  const auto may_run = [](const Decision& answer) {
    return answer.allows() || answer.needs_only_approval();
  };
  if (std::all_of(answers.begin(), answers.end(), may_run)) {
    for (Decision& answer : answers) save_work(answer);
  }

  for (std::size_t i = 0; i < answers.size() && all_allow(); ++i) {
    if (answers[i].claims.empty()) continue;
    Result<Decision> claimed = claim_in(i);
    // Another process came between. What this call has claimed elsewhere will not run.
    if (!claimed || !claimed->allows()) {
      for (const Held& held : std::exchange(held_, {}))
        TRY(release(projects_[held.project].memory(), held.actions));
    }
    if (claimed) claimed->saves = std::move(answers[i].saves);
    answers[i] = TRY(std::move(claimed));
  }

  Decision decision;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (!answers[i].allows()) projects_[i].log_denial(answers[i]);
    decision =
        i == 0 ? std::move(answers[i]) : stricter(std::move(decision), std::move(answers[i]));
  }
  return decision;
}

Status CallGuard::finish(Outcome outcome) {
  for (const Held& held : held_) {
    const os::Memory& memory = projects_[held.project].memory();
    TRY(app::finish(memory, held.actions, claimant(held.mark), outcome));
    // After an unknown outcome the mark stays, to show a probe whether something still runs.
    if (held.mark && outcome != Outcome::unknown) RunningMark::remove(memory, held.mark->token());
  }
  return {};
}

Status record_outcome(const ToolCall& call, const std::function<Outcome()>& outcome) {
  // The call may have left the project that holds its claim, or broken that project's contract.
  std::vector<os::Project> projects = projects_reached(call.action, call.folder);
  for (const std::string& folder : {call.folder, call.origin}) {
    if (folder.empty()) continue;
    for (os::Project& project : projects_with_memory(folder))
      projects.push_back(std::move(project));
  }

  const guard::Claimant claimant = claimant_of(call);
  std::set<std::string> seen;
  bool settled = false;
  for (const os::Project& project : projects) {
    const os::Memory memory(project);
    if (!seen.insert(memory.shared_folder()).second) continue;
    Journal journal = TRY(Journal::read(memory));
    const std::vector<std::string> actions = TRY(attempts_of(claimant, journal));
    if (!actions.empty()) TRY(finish(memory, actions, claimant, outcome()));
    settled = settled || !actions.empty();
  }
  if (settled) return {};
  CallGuard guard = TRY(CallGuard::open(call));
  for (ProjectGuard& project : guard.projects()) TRY(record_approved_call(project, call, outcome));
  return {};
}

Status settle_by_ticket(const std::string& folder, const TicketReader& recorded_outcome) {
  for (const os::Project& project : projects_with_memory(folder)) {
    const os::Memory memory(project);
    Journal journal = TRY(Journal::read(memory));
    for (const guard::Attempt& open : TRY(guard::Records(journal).open_attempts())) {
      const std::optional<Outcome> outcome = recorded_outcome(open.claimant.ticket);
      if (outcome == Outcome::succeeded || (outcome == Outcome::failed && open.decides_exit)) {
        TRY(reconcile(memory, open, *outcome, "transcript"));
      } else if (outcome && !open.outcome) {
        TRY(finish(memory, {open.id}, open.claimant, Outcome::unknown));
      }
    }
  }
  return {};
}

}  // namespace babelci::app
