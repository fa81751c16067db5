#include "guard/rules/grounds.hpp"

#include "core/base/try.hpp"

namespace babelci::guard {

Result<Authorization> authorization_of(const Contract& contract, Store& state) {
  const json::Value record = TRY(state.get("contract"));
  if (record.is_null()) return Authorization::missing;
  return record["digest"].text() == contract.digest ? Authorization::current
                                                    : Authorization::changed;
}

Result<Freshness> freshness_of(const Evidence& evidence, const Situation& situation) {
  constexpr std::int64_t clock_slack_s = 5;
  const json::Value record = TRY(situation.state.get("evidence/" + evidence.id));
  if (record.is_null()) return Freshness::missing;
  if (record["definition"].text() != evidence.definition()) return Freshness::redefined;
  if (!is_true(record["passed"])) return Freshness::failed;
  // A result from the future means that the clock was set back, and so its age is unknown.
  const std::int64_t age = situation.now - integer_of(record["at"]);
  if (evidence.max_age_s && (age > *evidence.max_age_s || age < -clock_slack_s)) {
    return Freshness::expired;
  }
  const std::string files = TRY(situation.digest_of(evidence.watch));
  return record["files"].text() == files ? Freshness::fresh : Freshness::files_changed;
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
  const json::Value record = TRY(situation.state.get("contract"));
  if (record.is_null() || assumption.watch.empty()) return true;
  const std::string files = TRY(situation.digest_of(assumption.watch));
  return record["assumptions"][assumption.id].text() == files;
}

}  // namespace babelci::guard
