#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/report/changes.hpp"
#include "guard/report/standing.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/validation.hpp"

namespace babelci::app {
namespace {

/// Things that the owner should know before relying on the contract.
Result<std::string> remarks(ProjectGuard& guarded) {
  std::string out;
  const auto check_watch = [&](std::string_view kind, const auto& item) -> Status {
    if (item.watch.empty()) return {};
    const FileDigests files = TRY(watched_files(item.watch, guarded.surroundings()));
    if (!files.empty()) return {};
    out += text::format("Note: {} {} watches no file that exists.\n", kind, text::excerpt(item.id));
    return {};
  };
  for (const guard::Evidence& evidence : guarded.contract().evidence) {
    TRY(check_watch("evidence", evidence));
  }
  const guard::Situation situation = guarded.situation();
  for (const guard::Assumption& assumption : guarded.contract().assumptions) {
    TRY(check_watch("assumption", assumption));
    const bool held = TRY(guard::still_holds(assumption, situation));
    if (held) continue;
    out += text::format("Confirmed assumption {} for its files as they are now: {}\n",
                        text::excerpt(assumption.id), text::excerpt(assumption.statement, 300));
  }
  return out;
}

/// What the owner last trusted, or null when nothing is known of it.
Result<json::Value> earlier_text(ProjectGuard& guarded) {
  const std::optional<guard::Authorized> last = TRY(guarded.records().last_authorized());
  if (guarded.contracts().footing != guard::Footing::authorized || !last)
    return guarded.contracts().trusted_text;
  return TRY(guarded.records().authorized(last->digest))->text;
}

Result<Exit> authorize(const Arguments& /*arguments*/, os::Console& console) {
  ProjectGuard guarded = TRY(ProjectGuard::here());
  const Contracts& contracts = guarded.contracts();
  if (contracts.damage) return *contracts.damage;
  if (!contracts.on_disk)
    return Error{"this branch has no .babel/intent.json",
                 "Run `babelci guard init`, or go to a branch that has one."};
  const guard::Contract contract = TRY(validate_contract(guarded.project(), contracts.source));

  guard::Authorized authorized{contract.digest, {}, TRY(contracts.source.parse())};
  const json::Value earlier = TRY(earlier_text(guarded));
  std::string notes =
      earlier.is_null()
          ? ""
          : report::contract_changes_text(guard::changes_between(earlier, authorized.text));
  if (!guarded.authorized()) notes += report::commands_text(contract);
  notes += TRY(remarks(guarded));
  for (const guard::Assumption& assumption : contract.assumptions)
    authorized.assumptions[assumption.id] = TRY(guarded.situation().digest_of(assumption.watch));

  TRY(TRY(Journal::write(guarded.memory())).record(guard::entry::authorized(authorized)));
  TRY(forget_heads_contract(guarded.memory()));
  console.out(text::format("Authorized {}: {}.\n{}", text::printable(contracts.source.name),
                           report::rulebook_size(contract.rules.size(), contract.packs.size()),
                           notes));
  return Exit::pass;
}

}  // namespace

constinit const Command guard_authorize_command{
    "guard authorize",
    "Accept the rulebook as it stands (owner)",
    "Checks the rules' examples, shows what has changed since the last authorization, and records "
    "the rulebook for every worktree of this clone. Until then, whatever it loosens has no effect, "
    "and its evidence commands and probes do not run. A rulebook of version 0.1 blocks every "
    "action "
    "until it is authorized.",
    {},
    "babelci guard authorize",
    authorize};

}  // namespace babelci::app
