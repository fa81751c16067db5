#include "guard/rules/decide.hpp"

#include <algorithm>
#include <set>

#include "core/base/time.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/rules/builtin.hpp"
#include "guard/rules/matching.hpp"
#include "guard/rules/naming.hpp"
#include "guard/rules/packs.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

constexpr Verdict hold = Verdict::revalidation_required;
constexpr std::size_t most_reasons = 12;

std::string word(std::string_view id) { return text::printable(text::shell_word(id)); }

std::string with_reason(std::string message, const Rule& rule) {
  if (!rule.reason.empty()) message += " " + text::excerpt(rule.reason, 500);
  return message;
}

std::string way_past(const Rule& rule) {
  if (rule.id.starts_with("builtin:")) return "Ask the owner to do it, in their own terminal.";
  const std::string stop =
      "Do not reach the same end by other means. Leave it, or stop and ask the owner";
  // The owner wrote neither a pack's rule nor a note's, and may not know the way out.
  if (rule.version == Version::v0_1 || !(rule.source || is_pack_rule(rule.id))) return stop + ".";
  return text::format("{}, who can end this rule with `babelci retire {} --reason TEXT`.", stop,
                      word(rule.id));
}

class Decider {
 public:
  Decider(const Contract& contract, const Action& action, const Situation& situation,
          const Terms& terms)
      : contract_(contract),
        situation_(situation),
        terms_(terms),
        subject_(action, situation.surroundings, contract.wrappers, terms.only_steps_in_project) {}

  Result<Decision> decide() {
    decision_.summary = subject_.summary(nullptr);
    for (const Rule& rule : contract_.rules) apply(rule);
    for (const Pack* const pack : contract_.packs) {
      if (!pack->concerns(subject_.reading, situation_.surroundings.disk)) continue;
      for (const Rule& rule : rules_in_force(*pack, contract_)) apply(rule);
    }
    built_in_rules();
    if (contract_.blocks_by_default) demand_grants();
    for (const std::string& why : subject_.reading.unreadable) {
      add({hold, Cause::unreadable, unreadable_rule,
           text::format("The guard cannot tell what this would do: {}.", why),
           "Write the commands out plainly, and try again."});
    }
    for (const Rule& rule : contract_.rules) {
      if (rule.effect == Effect::allow && decision_.verdict != Verdict::block) TRY(permit(rule));
    }
    const auto is_once = [](const Claim& claim) { return claim.once; };
    if (!terms_.key.empty() &&
        std::none_of(decision_.claims.begin(), decision_.claims.end(), is_once)) {
      Rule keyed(key_rule, Effect::allow);
      keyed.once = true;
      TRY(permit(keyed));
    }
    if (decision_.allows()) decision_.rules = std::move(permitting_);
    return std::move(decision_);
  }

 private:
  void add(Reason reason) {
    if (reason.verdict < decision_.verdict) return;
    if (reason.verdict > decision_.verdict) {
      decision_.verdict = reason.verdict;
      decision_.reasons.clear();
      decision_.rules.clear();
    }
    std::vector<std::string>& rules = decision_.rules;
    if (std::find(rules.begin(), rules.end(), reason.rule) == rules.end()) {
      rules.push_back(reason.rule);
    }
    // The list is cut short, but never so that a cause is hidden.
    const std::vector<Reason>& known = decision_.reasons;
    if (std::none_of(known.begin(), known.end(), [&](const Reason& other) {
          return other.cause == reason.cause &&
                 (known.size() >= most_reasons ||
                  (other.message == reason.message && other.next == reason.next));
        })) {
      decision_.reasons.push_back(std::move(reason));
    }
  }

  void add(const Rule& rule, Verdict verdict, Cause cause, std::string message, std::string next,
           std::string action = {}) {
    if (cause != Cause::unreadable) message = with_reason(std::move(message), rule);
    add({verdict, cause, rule.id, std::move(message), std::move(next), std::move(action),
         rule.constraint});
  }

  std::string name(const Rule& rule, const Hit& hit) const { return name_of(hit, rule, subject_); }

  void apply(const Rule& rule) {
    switch (rule.effect) {
      case Effect::allow: break;
      case Effect::block: return forbid(rule, subject_.hits(rule));
      case Effect::warn: return warn(rule, subject_.hits(rule));
      case Effect::save: return plan_saves(rule, subject_.hits(rule));
    }
  }

  void warn(const Rule& rule, const std::vector<Hit>& hits) {
    const auto sure = std::find_if(hits.begin(), hits.end(),
                                   [](const Hit& hit) { return hit.match == Match::yes; });
    if (sure == hits.end() || decision_.warnings.size() >= most_reasons) return;
    decision_.warnings.push_back(
        {Verdict::allow,
         Cause::warning,
         rule.id,
         with_reason(name(rule, *sure) + " is discouraged.", rule),
         "The call goes ahead. Put it right, or tell the user why it is needed.",
         {},
         rule.constraint});
  }

  void plan_saves(const Rule& rule, const std::vector<Hit>& hits) {
    for (const Hit& hit : hits) {
      if (!terms_.foresees && hit.step != nullptr && hit.step->guarded) continue;
      Save save = save_for(hit, rule, subject_, situation_.surroundings.folder);
      std::vector<Save>& saves = decision_.saves;
      if (saves.size() < most_reasons &&
          std::none_of(saves.begin(), saves.end(),
                       [&](const Save& other) { return other.takes_the_same_as(save); })) {
        saves.push_back(std::move(save));
      }
    }
  }

  void doubt(const Rule& rule, const Hit& hit) {
    add(rule, hold, Cause::unreadable,
        text::format("{} may fall under this rule: part of it is known only when it runs.",
                     name(rule, hit)),
        "Write out the program, its first operands and its paths, and try again.");
  }

  void forbid(const Rule& rule, const std::vector<Hit>& hits) {
    if (hits.empty()) return;
    const Hit& worst = *std::max_element(
        hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.match < b.match; });
    if (worst.match == Match::maybe) return doubt(rule, worst);
    add(rule, Verdict::block, Cause::forbidden, name(rule, worst) + " is forbidden.",
        way_past(rule));
  }

  void built_in_rules() {
    bool writes = false;
    bool runs_babelci = false;
    for (const shell::Step& step : subject_.reading.steps) {
      writes = writes || !step.writes.empty();
      runs_babelci = runs_babelci ||
                     (!step.argv.empty() && (step.argv[0].computed() ||
                                             shell::program_name(step.argv[0].text) == "babelci"));
    }
    if (writes) {
      const Rule rule = protected_files_rule(situation_.installation, situation_.memory_folder);
      forbid(rule, subject_.hits(rule));
    }
    if (!runs_babelci) return;
    for (const Rule& rule : owner_command_rules(situation_.installation)) {
      std::vector<Hit> hits = subject_.hits(rule);
      std::erase_if(hits, [this](const Hit& hit) {
        return is_exempt(*hit.step, situation_.surroundings.root);
      });
      forbid(rule, hits);
    }
  }

  void demand_grants() {
    if (subject_.kind == ToolKind::read_only || subject_.kind == ToolKind::babelci) return;
    const Rule fallback(default_rule, Effect::block);
    for (const shell::Step& step : subject_.reading.steps) {
      if (step.transparent || (step.implied && !step.guarded) ||
          is_agent_command(step, situation_.installation))
        continue;
      const Match granted = subject_.granted(step, contract_.rules);
      const Hit hit{granted, &step,
                    step.only_writes && !step.writes.empty() && step.argv.empty()
                        ? &step.writes.back()
                        : nullptr};
      if (granted == Match::maybe) doubt(fallback, hit);
      if (granted != Match::no) continue;
      add({Verdict::block, Cause::not_listed, default_rule,
           name(fallback, hit) + " is allowed by no rule, and the rulebook blocks by default.",
           "Do not reach the same end by other means. Leave it, or ask the owner for a rule."});
    }
  }

  Status permit(const Rule& rule) {
    std::vector<Hit> hits = subject_.hits(rule);
    std::erase_if(hits, [this](const Hit& hit) {
      return !terms_.foresees && hit.step != nullptr && hit.step->guarded;
    });
    if (hits.empty()) return {};
    permitting_.push_back(rule.id);
    if (!rule.has_conditions()) return {};
    TRY(check_grounds(rule, hits.back()));
    std::set<std::string> seen;
    for (const Hit& hit : hits) {
      if (hit.match == Match::maybe) {
        doubt(rule, hit);
      } else if (rule.once || rule.needs_approval) {
        const std::string id = subject_.identity(rule, hit, terms_.key);
        const bool is_new = seen.insert(id).second;
        if (is_new) TRY(claim(rule, hit, id));
        if (!rule.command.empty() && terms_.key.empty()) check_repeats(rule, hit, is_new);
      }
    }
    return {};
  }

  void check_repeats(const Rule& rule, const Hit& hit, bool is_new) {
    const std::vector<shell::Arg>& argv = hit.step->argv;
    const bool varies = std::any_of(argv.begin(), argv.end(), [](const shell::Arg& arg) {
      return arg.computed() || arg.derived || arg.selection;
    });
    if (is_new && !(hit.step->repeats && (!varies || rule.needs_approval))) return;
    add(rule, is_new || !rule.once ? hold : Verdict::block, Cause::repeat,
        name(rule, hit) + " could run more than once in this call.",
        "Run it once, in a call of its own.");
  }

  /// Whether a step before the hit changes a watched file.
  bool spoiled_before(const Hit& hit, const std::vector<std::string>& watch) {
    for (const shell::Step& step : subject_.reading.steps) {
      if (hit.step == nullptr || &step == hit.step) break;
      for (const shell::Write& write : step.writes) {
        if (subject_.paths.touches(watch, write) == Match::yes) return true;
      }
    }
    return false;
  }

  Status check_grounds(const Rule& rule, const Hit& hit) {
    for (const std::string& id : rule.needs_evidence) {
      const Evidence& evidence = *find_id(contract_.evidence, id);
      const Freshness freshness = TRY(freshness_of(evidence, situation_));
      const bool fresh = freshness == Freshness::fresh;
      if (fresh && !spoiled_before(hit, evidence.watch)) continue;
      add(rule, hold, Cause::evidence,
          text::format("{} needs evidence {}, which {}.", name(rule, hit), word(id),
                       fresh ? "an earlier part of this call makes stale" : phrase_for(freshness)),
          text::format("{} `babelci guard evidence {}` in a call of its own, then try again.",
                       fresh ? "Make the change, run" : "Run", word(id)));
    }
    for (const std::string& id : rule.assumes) {
      const Assumption& assumption = *find_id(contract_.assumptions, id);
      const bool holds = TRY(still_holds(assumption, situation_));
      if (holds && !spoiled_before(hit, assumption.watch)) continue;
      add(rule, hold, Cause::assumption,
          text::format("{} assumes {} (\"{}\"), whose files {}.", name(rule, hit), word(id),
                       text::excerpt(assumption.statement, 300),
                       holds ? "this call changes" : "have changed"),
          "Ask the owner to confirm it with `babelci guard authorize`.");
    }
    return {};
  }

  /// An unused approval given after event `since`. One tied to this action goes first.
  Result<std::int64_t> take_approval(const Rule& rule, const std::string& id, std::int64_t since) {
    const std::vector<Approval> approvals = TRY(situation_.records().approvals(rule.id));
    for (const std::optional<std::string>& tie :
         {std::optional(id), std::optional<std::string>()}) {
      for (const Approval& approval : approvals) {
        if (approval.action == tie && approval.seq > since && approval.expires > situation_.now &&
            approval.contract == contract_.digest && used_.insert(approval.seq).second) {
          return approval.seq;
        }
      }
    }
    return 0;
  }

  Status claim(const Rule& rule, const Hit& hit, const std::string& id) {
    std::optional<Attempt> earlier;
    if (rule.once) earlier = TRY(situation_.records().attempt(id));
    if (earlier && earlier->is_open()) {
      add(rule, hold, Cause::unknown_outcome,
          text::format("{} was started at {}, and whether it took effect is unknown.",
                       name(rule, hit), iso_time(earlier->at)),
          text::format("If it has ended, ask the owner to find out and run `babelci guard "
                       "reconcile {} --succeeded`, or `--failed`.",
                       id),
          id);
      return {};
    }
    const bool done = earlier && earlier->outcome == Outcome::succeeded;
    std::int64_t approval = 0;
    if (done || rule.needs_approval) {
      approval = TRY(take_approval(rule, id, done ? earlier->settled_seq : 0));
    }
    const std::string approve =
        text::format("`babelci guard approve {} --action {}`", word(rule.id), id);
    if (approval == 0 && done) {
      add(rule, Verdict::block, Cause::repeat,
          text::format("{} already succeeded at {}, and runs only once.", name(rule, hit),
                       iso_time(earlier->settled_at)),
          "Go on without it. To have it run again, ask the owner for " + approve + ".", id);
    } else if (approval == 0 && rule.needs_approval) {
      add(rule, hold, Cause::approval, name(rule, hit) + " needs the owner's approval.",
          "Ask the owner to run " + approve + ".", id);
    }
    const std::vector<shell::Step>& steps = subject_.reading.steps;
    const bool whole = rule.command.empty() || !terms_.key.empty();
    const auto stands_last = [](const shell::Step& step) {
      return step.transparent || step.decides_exit;
    };
    decision_.claims.push_back(
        {id, rule.id, subject_.summary(hit.step), rule.once, approval,
         whole ? std::all_of(steps.begin(), steps.end(), stands_last) : hit.step->decides_exit});
    return {};
  }

  const Contract& contract_;
  const Situation& situation_;
  const Terms& terms_;
  Subject subject_;
  Decision decision_;
  std::vector<std::string> permitting_;
  std::set<std::int64_t> used_;
};

}  // namespace

Result<Decision> decide(const Contract& contract, const Action& action, const Situation& situation,
                        const Terms& terms) {
  const Authorization authorization = situation.needs_authorization
                                          ? TRY(authorization_of(contract, situation.state))
                                          : Authorization::current;
  if (authorization == Authorization::current) {
    return Decider(contract, action, situation, terms).decide();
  }
  const Reason reason{Verdict::block, Cause::unauthorized, authorization_rule,
                      authorization == Authorization::missing
                          ? ".babel/intent.json has not been authorized."
                          : ".babel/intent.json has changed since it was authorized.",
                      "Ask the owner to read it and run `babelci guard authorize`."};
  return Decision{
      Verdict::block, {authorization_rule}, {reason}, {}, text::excerpt(action.tool, 60)};
}

}  // namespace babelci::guard
