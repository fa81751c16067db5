#include "guard/rules/grounds.hpp"

#include "core/base/try.hpp"

namespace babelci::guard {

Result<Authorization> authorization_of(const Contract& contract, Store& state) {
  const std::optional<Authorized> record = TRY(Records(state).last_authorized());
  if (record && record->digest == contract.digest) return Authorization::current;
  if (TRY(Records(state).authorized(contract.digest))) return Authorization::current;
  return record ? Authorization::changed : Authorization::missing;
}

Result<Freshness> freshness_of(const Evidence& evidence, const Situation& situation) {
  constexpr std::int64_t clock_slack_s = 5;
  const std::optional<EvidenceResult> record =
      TRY(situation.records().evidence(evidence.id, situation.worktree));
  if (!record) return Freshness::missing;
  if (record->definition != evidence.definition()) return Freshness::redefined;
  if (!record->passed) return Freshness::failed;
  // A result from the future means that the clock was set back, and so its age is unknown.
  const std::int64_t age = situation.now - record->at;
  if (evidence.max_age_s && (age > *evidence.max_age_s || age < -clock_slack_s)) {
    return Freshness::expired;
  }
  const std::string files = TRY(situation.digest_of(evidence.watch));
  return record->files == files ? Freshness::fresh : Freshness::files_changed;
}

std::string_view name_of(Freshness freshness) {
  constexpr std::string_view names[] = {"fresh",     "missing", "failed",
                                        "redefined", "expired", "files-changed"};
  return names[static_cast<std::size_t>(freshness)];
}

std::string_view phrase_for(Freshness freshness) {
  constexpr std::string_view phrases[] = {"is fresh",
                                          "has not been produced",
                                          "failed when it last ran",
                                          "is stale: its definition has changed",
                                          "is stale: it is too old",
                                          "is stale: its files have changed"};
  return phrases[static_cast<std::size_t>(freshness)];
}

Result<bool> still_holds(const Assumption& assumption, const Situation& situation) {
  const Records records = situation.records();
  const std::optional<Authorized> record =
      TRY(situation.confirmed_with.empty() ? records.last_authorized()
                                           : records.authorized(situation.confirmed_with));
  if (!record || assumption.watch.empty()) return true;
  const std::string files = TRY(situation.digest_of(assumption.watch));
  const auto confirmed = record->assumptions.find(assumption.id);
  return confirmed != record->assumptions.end() && confirmed->second == files;
}

}  // namespace babelci::guard
