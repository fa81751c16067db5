#include "guard/store/outcomes.hpp"

#include "core/text/text.hpp"
#include "guard/store/attempt.hpp"

namespace babelci::app {

std::string_view name_of(Outcome outcome) {
  constexpr std::string_view names[] = {"succeeded", "failed", "unknown"};
  return names[static_cast<std::size_t>(outcome)];
}

Outcome outcome_of_exit(int status) {
  constexpr int timed_out = 124;
  constexpr int signals_start = 128;
  if (status == 0) return Outcome::succeeded;
  return status < 0 || status == timed_out || status > signals_start ? Outcome::unknown
                                                                     : Outcome::failed;
}

bool has_surely_ended(const os::Project& project, const json::Value& attempt) {
  const std::string token(attempt["token"].text());
  // Of a host's call, only the host can say that it is over.
  if (token.empty()) return attempt["status"].text() == "unknown";
  return RunningMark::state_of(project, token) == RunningMark::State::ended;
}

Result<Outcome> probe(const Gate& gate, const json::Value& attempt) {
  constexpr std::int64_t patience_ms = 30'000;
  const std::string_view id = attempt["rule"].text();
  const guard::Rule* const rule = guard::find_id(gate.contract().rules, id);
  if (rule == nullptr || rule->probe.empty()) {
    return Error{text::format("rule {} has no probe", text::excerpt(id)),
                 "Find out what happened, then add --succeeded or --failed."};
  }
  const os::Launch launch{
      .argv = rule->probe,
      .folder = gate.project().root,
      .environment = {{"BABELCI_ACTION_ID", std::string(attempt["action"].text())},
                      {"BABELCI_ACTION", std::string(attempt["summary"].text())}},
      .in = os::Stream::discard,
      .out = os::Stream::discard,
      .err = os::Stream::discard,
      .own_group = true};
  const os::Ending ending = TRY(os::run(launch, {}, {.timeout_ms = patience_ms})).ending;
  if (ending.kind != os::Ending::Kind::exited || ending.code > 1) return Outcome::unknown;
  return ending.code == 0 ? Outcome::succeeded : Outcome::failed;
}

Result<bool> reconcile(const os::Project& project, const json::Value& attempt, Outcome outcome,
                       std::string_view by) {
  const std::string id(attempt["action"].text());
  Journal journal = TRY(Journal::write(project));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  const json::Value current = TRY(journal.get("open/" + id));
  if (current["seq"] != attempt["seq"]) return false;
  TRY(journal.append("reconciled", {{"action", id}, {"outcome", name_of(outcome)}, {"by", by}}));
  TRY(transaction.commit());
  RunningMark::remove(project, std::string(attempt["token"].text()));
  return true;
}

Status finish(const os::Project& project, const std::vector<std::string>& actions,
              const json::Member& mark, Outcome outcome) {
  Journal journal = TRY(Journal::write(project));
  os::sqlite::Transaction transaction = TRY(journal.begin());
  for (const std::string& id : actions) {
    const json::Value attempt = TRY(journal.get("open/" + id));
    if (attempt[mark.key] != mark.value) continue;
    if (attempt["status"].text() != "running" && outcome != Outcome::succeeded) continue;
    const bool unsure = outcome == Outcome::failed && !guard::is_true(attempt["decides_exit"]);
    TRY(journal.append(
        "finished", {{"action", id}, {"outcome", name_of(unsure ? Outcome::unknown : outcome)}}));
  }
  return transaction.commit();
}

}  // namespace babelci::app
