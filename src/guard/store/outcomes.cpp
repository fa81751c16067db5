#include "guard/store/outcomes.hpp"

#include "core/text/text.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/attempt.hpp"

namespace babelci::app {

using guard::Outcome;

bool has_surely_ended(const os::Memory& memory, const guard::Attempt& attempt) {
  const std::string& token = attempt.claimant.token;
  // Of a host's call, only the host can say that it is over.
  if (token.empty()) return attempt.outcome == Outcome::unknown;
  return RunningMark::state_of(memory, token) == RunningMark::State::ended;
}

Result<Outcome> probe(const ProjectGuard& project, const guard::Attempt& attempt) {
  constexpr std::int64_t patience_ms = 30'000;
  const std::string_view id = attempt.rule;
  const guard::Rule* const rule = guard::find_id(TRY(project.authorized())->rules, id);
  if (rule == nullptr || rule->probe.empty()) {
    return Error{text::format("rule {} has no probe", text::excerpt(id)),
                 "Find out what happened, then add --succeeded or --failed."};
  }
  const os::Launch launch{
      .argv = rule->probe,
      .folder = project.project().root,
      .environment = {{"BABELCI_ACTION_ID", attempt.id}, {"BABELCI_ACTION", attempt.summary}},
      .in = os::Stream::discard,
      .out = os::Stream::discard,
      .err = os::Stream::discard,
      .own_group = true};
  const os::Ending ending = TRY(os::run(launch, {}, {.timeout_ms = patience_ms})).ending;
  if (ending.kind != os::Ending::Kind::exited || ending.code > 1) return Outcome::unknown;
  return ending.code == 0 ? Outcome::succeeded : Outcome::failed;
}

Result<bool> reconcile(const os::Memory& memory, const guard::Attempt& attempt, Outcome outcome,
                       std::string_view by) {
  Journal journal = TRY(Journal::write(memory));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  const auto current = TRY(guard::Records(journal).attempt(attempt.id));
  if (!current || !current->is_open() || current->seq != attempt.seq) return false;
  TRY(journal.append(guard::entry::reconciled(attempt.id, outcome, by)));
  TRY(transaction.commit());
  RunningMark::remove(memory, attempt.claimant.token);
  return true;
}

Status finish(const os::Memory& memory, const std::vector<std::string>& actions,
              const guard::Claimant& claimant, Outcome outcome) {
  Journal journal = TRY(Journal::write(memory));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  for (const std::string& id : actions) {
    const auto attempt = TRY(guard::Records(journal).attempt(id));
    if (!attempt || !attempt->is_open() || !attempt->claimant.is(claimant)) continue;
    if (attempt->outcome && outcome != Outcome::succeeded) continue;
    const bool unsure = outcome == Outcome::failed && !attempt->decides_exit;
    TRY(journal.append(guard::entry::finished(id, unsure ? Outcome::unknown : outcome)));
  }
  return transaction.commit();
}

Status release(const os::Memory& memory, const std::vector<std::string>& actions) {
  Journal journal = TRY(Journal::write(memory));
  for (const std::string& id : actions)
    TRY(journal.record(guard::entry::finished(id, Outcome::failed)));
  return {};
}

}  // namespace babelci::app
