#include "guard/rules/plan.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "guard/rules/entries.hpp"
#include "guard/rules/matching.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

/// The state and the watched files as the plan would leave them.
class Rehearsal {
 public:
  Rehearsal(const Contract& contract, const Situation& real)
      : contract_(contract),
        real_(real),
        state_(&real.state),
        situation_{real.surroundings,
                   real.installation,
                   state_,
                   real.now,
                   [this](const std::vector<std::string>& watch) { return digest_of(watch); },
                   real.needs_authorization,
                   real.confirmed_with,
                   real.worktree,
                   real.memory_folder} {}

  const Situation& situation() const { return situation_; }

  Status prepare() {
    if (real_.needs_authorization || !real_.confirmed_with.empty()) return {};
    Authorized tried{contract_.digest};
    for (const Assumption& assumption : contract_.assumptions) {
      tried.assumptions[assumption.id] = TRY(digest_of(assumption.watch));
    }
    return record(entry::authorized(tried));
  }

  Status perform(const Action& action, const Decision& decision) {
    for (const Claim& claim : decision.claims) {
      TRY(record(entry::claimed(claim)));
      TRY(record(entry::finished(claim.action, Outcome::succeeded)));
    }
    Subject subject(action, real_.surroundings, contract_.wrappers);
    for (const shell::Step& step : subject.reading.steps) {
      for (const shell::Write& write : step.writes) {
        for (const Evidence& evidence : contract_.evidence) spoil(evidence.watch, write, subject);
        for (const Assumption& assumed : contract_.assumptions)
          spoil(assumed.watch, write, subject);
      }
      if (const Evidence* const evidence = produced_by(step)) {
        const auto files = TRY(digest_of(evidence->watch));
        TRY(record(
            entry::evidence({evidence->id, true, evidence->definition(), files, real_.worktree})));
      }
    }
    return {};
  }

 private:
  const Evidence* produced_by(const shell::Step& step) const {
    const std::vector<shell::Arg>& argv = step.argv;
    if (argv.size() != 4 || shell::program_name(argv[0].text) != "babelci" ||
        argv[1].text != "guard" || argv[2].text != "evidence") {
      return nullptr;
    }
    return find_id(contract_.evidence, argv[3].text);
  }

  void spoil(const std::vector<std::string>& watch, const shell::Write& write, Subject& subject) {
    if (subject.paths.touches(watch, write) == Match::yes) ++changes_[watch];
  }

  Result<std::string> digest_of(const std::vector<std::string>& watch) {
    const std::size_t changes = changes_[watch];
    if (changes > 0) return "changed " + std::to_string(changes);
    return real_.digest_of(watch);
  }

  Status record(Entry entry) {
    StateDigest unused;
    return apply({++seq_, real_.now, entry.kind, std::move(entry.data)}, state_, unused);
  }

  const Contract& contract_;
  const Situation& real_;
  MemoryStore state_;
  Situation situation_;
  std::map<std::vector<std::string>, std::size_t> changes_;
  std::int64_t seq_ = std::int64_t{1} << 62U;  // Later than any real event.
};

}  // namespace

Result<std::vector<Action>> read_plan(const json::Value& value) {
  if (value.array() == nullptr) {
    return Error{"a plan is a list of actions",
                 R"(Write it as ["make test", {"tool": "Edit", "input": {"file_path": "a.c"}}].)",
                 "$"};
  }
  std::vector<Action> actions;
  for (const json::Value& item : value.items()) {
    actions.push_back(item.string() != nullptr
                          ? shell_action(*item.string())
                          : TRY(read_action(item, json::item_path("$", actions.size()))));
  }
  return actions;
}

Verdict PlanReview::verdict() const {
  Verdict worst = unreached.empty() ? Verdict::allow : Verdict::revalidation_required;
  for (const Decision& step : steps) worst = std::max(worst, step.verdict);
  return worst;
}

Result<PlanReview> review_plan(const Contract& contract, const std::vector<Action>& actions,
                               const Situation& situation) {
  Rehearsal rehearsal(contract, situation);
  TRY(rehearsal.prepare());
  PlanReview review;
  for (const Action& action : actions) {
    review.steps.push_back(
        TRY(decide(contract, action, rehearsal.situation(), {.foresees = true})));
    // A held step is taken to run once it is cleared, so that a repeat of it still shows.
    if (review.steps.back().verdict != Verdict::block) {
      TRY(rehearsal.perform(action, review.steps.back()));
    }
  }
  for (const Criterion& criterion : contract.acceptance) {
    bool reached = !criterion.evidence.empty();
    for (const std::string& id : criterion.evidence) {
      const Freshness freshness =
          TRY(freshness_of(*find_id(contract.evidence, id), rehearsal.situation()));
      reached = reached && freshness == Freshness::fresh;
    }
    if (!reached) review.unreached.push_back(criterion);
  }
  return review;
}

}  // namespace babelci::guard
