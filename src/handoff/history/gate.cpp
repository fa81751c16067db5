#include "handoff/history/gate.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"
#include "handoff/history/log.hpp"
#include "handoff/history/range.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/world/world.hpp"

namespace babelci::history {
namespace {

void append(std::vector<Event>& events, std::vector<Event> more) {
  std::move(more.begin(), more.end(), std::back_inserter(events));
}

Event about(const DiffRule* broken, std::string subject, std::string detail,
            json::Value before = {}) {
  return {{broken, std::move(subject), std::move(detail), std::move(before), {}}};
}

Event relabelled(Event event, const DiffRule* as) {
  event.change.detail = std::string(event.change.rule->id);
  event.change.rule = as;
  return event;
}

Expectation or_none(const std::optional<Result<Expectation>>& expectation) {
  return expectation && *expectation ? **expectation : Expectation();
}

const Handoff* base_handoff(const GateFacts& facts) {
  return facts.base ? facts.base->version.handoff.get() : nullptr;
}

/// A base that cannot be read is for a person to look at. Refusing to check would also refuse the
/// change that repairs it.
std::vector<Event> unreadable_parts(const Snapshot& base) {
  std::vector<Event> events;
  if (base.version.damage)
    events.push_back(
        {of_whole_handoff(gate_rule("base-unreadable"), describe(*base.version.damage))});
  if (base.expectation && !*base.expectation)
    events.push_back(
        about(gate_rule("base-unreadable"), "expectation", describe(base.expectation->error())));
  return events;
}

std::optional<Event> lost_receipt(const GateFacts& facts) {
  if (!facts.base || facts.tip.has_receipt) return std::nullopt;
  if (!facts.last_rejections.empty()) {
    return about(diffing::rule("external-rejection-dropped"), "receipt",
                 "`babelci attest` shows whether it still holds", facts.last_rejections);
  }
  const Handoff* const base = base_handoff(facts);
  if (base == nullptr || !facts.base->has_receipt) return std::nullopt;
  const bool same =
      world::handoff_digest(*base) == world::handoff_digest(*facts.tip.version.handoff);
  return about(same ? gate_rule("receipt-removed") : gate_rule("external-acceptance-outdated"),
               "receipt", "the base has one, and this change has none");
}

/// Going back to how an item was before it broke, earlier than the base, is no new loss.
Status excuse_repairs(std::vector<Event>& events, const std::string& base, Repository& repository) {
  const auto is_rewording = [](const Event& event) {
    return event.change.rule == diffing::rule("must-constraint-modified") ||
           event.change.rule == diffing::rule("decision-reversed");
  };
  if (std::none_of(events.begin(), events.end(), is_rewording)) return {};
  const Log earlier = TRY(make_log(repository, base));
  std::map<std::string, json::Value> whole;
  for (const ItemLog& item : earlier.items) {
    if (const Entry* const loss = item.blamed()) whole[item.subject] = loss->event.change.before;
  }
  for (Event& event : events) {
    if (is_rewording(event) && whole[event.change.subject] == event.change.after)
      event.change.rule = gate_rule("earlier-loss-repaired");
  }
  return {};
}

Status review_handoff(const GateFacts& facts, const Requirements& required, Repository& repository,
                      ChangeReview& review) {
  const std::optional<std::string> base =
      facts.base ? std::optional(facts.base->commit) : std::nullopt;
  const std::vector<Commit> commits = TRY(repository.commits(base, facts.tip.commit));
  review.commits = count_committed(commits);
  const Expectation own = or_none(facts.tip.expectation);
  const Expectation bases = facts.base ? or_none(facts.base->expectation) : Expectation();
  const Range range{commits, base_handoff(facts), *facts.tip.version.handoff, bases, own};
  append(review.events, TRY(judge_range(repository, range, required)));
  if (std::optional<Event> lost = lost_receipt(facts)) review.events.push_back(std::move(*lost));
  return range.base != nullptr ? excuse_repairs(review.events, *base, repository) : Status();
}

Result<std::vector<Event>> standing_losses(const std::string& head, Repository& repository) {
  std::vector<Event> events;
  for (const ItemLog& item : TRY(make_log(repository, head)).items) {
    if (const Entry* const loss = item.blamed())
      events.push_back(relabelled(loss->event, gate_rule("earlier-loss-stands")));
  }
  return events;
}

/// What HEAD would be refused for, and the working tree is not.
Result<std::vector<Event>> uncommitted_repairs(const GateFacts& facts,
                                               const std::vector<Event>& found,
                                               Repository& repository) {
  const GateFacts at_head{facts.base_name, facts.base, *facts.committed};
  const Version& version = at_head.tip.version;
  if (version.absent() && facts.base->version.absent()) return std::vector<Event>();
  if (version.damage)
    return std::vector<Event>{
        {of_whole_handoff(gate_rule("repair-uncommitted"), describe(*version.damage))}};

  std::set<std::string> known;
  for (const Event& event : found) {
    if (event.change.rule->verdict == DiffVerdict::refuse) known.insert(topic_of(event.change));
  }
  const Requirements required = requirements_of(at_head);
  std::vector<Event> events;
  for (Event& event : TRY(review_change(at_head, required, repository)).events) {
    if (event.change.rule->verdict == DiffVerdict::refuse &&
        !known.contains(topic_of(event.change)))
      events.push_back(relabelled(std::move(event), gate_rule("repair-uncommitted")));
  }
  if (events.empty() && known.empty() && version.handoff &&
      !verify(*version.handoff, {&required.expectation}).passed())
    events.push_back(
        {of_whole_handoff(gate_rule("repair-uncommitted"), "it does not verify at HEAD")});
  return events;
}

}  // namespace

std::string_view name_of(GateVerdict verdict) {
  constexpr std::string_view names[] = {"PASS", "REVIEW", "FAIL"};
  return names[static_cast<std::size_t>(verdict)];
}

Requirements requirements_of(const GateFacts& facts) {
  const auto task_of = [](const Handoff* handoff) {
    return handoff != nullptr ? handoff->task.task_id : "";
  };
  const bool base_has_one = facts.base && facts.base->expectation;
  const Expectation base = base_has_one ? or_none(facts.base->expectation) : Expectation();
  return requirements_between(base_has_one ? &base : nullptr, or_none(facts.tip.expectation),
                              task_of(base_handoff(facts)),
                              task_of(facts.tip.version.handoff.get()));
}

Result<ChangeReview> review_change(const GateFacts& facts, const Requirements& required,
                                   Repository& repository) {
  ChangeReview review;
  if (facts.base) review.events = unreadable_parts(*facts.base);
  if (facts.tip.version.absent()) {
    review.events.push_back(
        {of_whole_handoff(gate_rule("handoff-removed"), "deleted since " + facts.base_name +
                                                            "; `babelci log` names the commit")});
  } else {
    append(review.events, required.events);
  }
  if (facts.tip.version.handoff) TRY(review_handoff(facts, required, repository, review));
  if (!facts.base) return review;
  if (facts.committed)
    append(review.events, TRY(uncommitted_repairs(facts, review.events, repository)));
  append(review.events, TRY(review_without_handoff(facts, repository)));
  return review;
}

Result<std::vector<Event>> review_without_handoff(const GateFacts& facts, Repository& repository) {
  std::vector<Event> events;
  if (!facts.base) return events;
  if (facts.compares_nothing) events = TRY(standing_losses(facts.base->commit, repository));
  for (const auto& [file, before] : facts.base->policy_files) {
    const auto after = facts.tip.policy_files.find(file);
    append(events,
           policy_changes(file, before,
                          after != facts.tip.policy_files.end() ? after->second : json::Value(),
                          facts.judges.contains(file) ? facts.judges.at(file) : nullptr));
  }
  return events;
}

GateVerdict verdict_of(const Verification* verification, const std::vector<Event>& events) {
  const DiffVerdict changes = verdict_of(events);
  if ((verification != nullptr && !verification->passed()) || changes == DiffVerdict::refuse)
    return GateVerdict::fail;
  return changes == DiffVerdict::review ? GateVerdict::review : GateVerdict::pass;
}

}  // namespace babelci::history
