#include "guard/report/standing.hpp"

#include <algorithm>

#include "core/base/time.hpp"
#include "core/json/lenient.hpp"
#include "core/text/text.hpp"
#include "guard/report/decision.hpp"

namespace babelci::report {
namespace {

using guard::Attempt;
using guard::Authorization;
using guard::CriterionStanding;
using guard::Footing;
using guard::Standing;
using Lines = std::vector<std::string>;

std::string short_text(std::string_view text) { return text::excerpt(text, 300); }

std::string contract_line(const Standing& standing) {
  if (standing.footing == Footing::blocks_everything) {
    return standing.authorization == Authorization::missing
               ? "The rulebook has not been authorized, so everything is blocked."
               : "The rulebook has changed since it was authorized, so everything is blocked.";
  }
  if (standing.footing != Footing::authorized) return std::string(footing_text(standing.footing));
  return text::format("The rulebook is authorized: {}, and the default is to {}.",
                      rulebook_size(standing.rules, standing.packs),
                      standing.blocks_by_default ? "block" : "allow");
}

/// The contract's line, what is wrong with its files, and the way up from version 0.1.
Lines contract_lines(const Standing& standing) {
  Lines lines{contract_line(standing)};
  for (const Error& problem : standing.problems)
    lines.push_back(text::format("{}. {}", describe(problem), text::printable(problem.hint)));
  if (standing.version == guard::Version::v0_1) {
    lines.emplace_back(
        R"(It is of version 0.1, which blocks everything in a new clone and after any change. To end that, set "babel_intent" to "0.2" and authorize it.)");
  }
  return lines;
}

std::string attempt_line(const Attempt& attempt) {
  return text::format(
      "`{}` (rule {}, action {}, {}{})", short_text(attempt.summary), short_text(attempt.rule),
      short_text(attempt.id), iso_time(attempt.at),
      attempt.decides_exit ? "" : ", within a longer command that hid its exit status");
}

std::string criterion_line(const CriterionStanding& entry) {
  std::string line = short_text(entry.criterion.id) + ": " + short_text(entry.criterion.statement);
  if (entry.criterion.evidence.empty()) line += " It names no evidence.";
  for (const auto& [id, freshness] : entry.wanting) {
    line += text::format(" Evidence {} {}.", short_text(id), phrase_for(freshness));
  }
  return line;
}

Lines criteria_lines(const Standing& standing, bool met) {
  Lines lines;
  for (const CriterionStanding& entry : standing.criteria) {
    if (entry.met() == met) lines.push_back(criterion_line(entry));
  }
  return lines;
}

template <class Items, class Describe>
Lines lines_of(const Items& items, Describe describe) {
  Lines lines;
  for (const auto& item : items) lines.push_back(describe(item));
  return lines;
}

constexpr auto statement_line = [](const auto& item) {
  return short_text(item.id) + ": " + short_text(item.statement);
};

std::string section(std::string_view heading, const Lines& lines, const Style& style) {
  if (lines.empty()) return {};
  return text::format("{}\n  {}\n", style.strong(heading), text::join(lines, "\n  "));
}

std::string next_line(const Standing& standing) {
  const std::string next = next_step(standing);
  return next.empty() ? "" : "Next: " + next + "\n";
}

json::Array attempts_json(const std::vector<Attempt>& attempts) {
  json::Array all;
  for (const Attempt& attempt : attempts) {
    all.emplace_back(json::Object{{"id", attempt.id},
                                  {"rule", attempt.rule},
                                  {"summary", attempt.summary},
                                  {"status", attempt.status()},
                                  {"at", iso_time(attempt.at)}});
  }
  return all;
}

template <class Items>
json::Array statements_json(const Items& items) {
  json::Array all;
  for (const auto& item : items) {
    all.emplace_back(json::Object{{"id", item.id}, {"statement", item.statement}});
  }
  return all;
}

json::Array criteria_json(const Standing& standing) {
  json::Array all;
  for (const CriterionStanding& entry : standing.criteria) {
    all.emplace_back(json::Object{{"id", entry.criterion.id},
                                  {"statement", entry.criterion.statement},
                                  {"met", entry.met()}});
  }
  return all;
}

std::string event_line(const guard::Event& event) {
  using enum guard::EventKind;
  const auto field = [&](std::string_view key) { return short_text(event.data[key].text()); };
  switch (event.kind) {
    case authorized: return field("digest").substr(0, 19);
    case ended: return "by the owner";
    case evidence:
      return field("id") + (json::is_true(event.data["passed"]) ? " passed" : " failed");
    case approved:
      return "rule " + field("rule") +
             (field("action").empty() ? "" : ", action " + field("action"));
    case claimed:
      return text::format("{} rule {}: {}", field("action"), field("rule"), field("summary"));
    case denied:
      return text::format("{} by rule {}: {}", field("decision"), field("rule"), field("summary"));
    case ran: return field("outcome") + ": " + field("summary");
    case imported: {
      const Result<guard::EventKind> kind = guard::event_kind_named(event.data["kind"].text());
      return field("kind") +
             (kind ? " " + event_line({event.seq, event.at, *kind, event.data["data"]}) : "");
    }
    case merged:
      return text::format("the old journal of {}", field("worktree").empty()
                                                       ? "the main worktree"
                                                       : "worktree " + field("worktree"));
    case finished:
    case reconciled: break;
  }
  return field("action") + " " + field("outcome") +
         (field("by").empty() ? "" : ", says the " + field("by"));
}

}  // namespace

std::string rulebook_size(std::size_t rules, std::size_t packs) {
  if (packs == 0) return text::count(rules, "rule");
  return (rules == 0 ? "" : text::count(rules, "rule") + " and ") + text::count(packs, "pack");
}

std::string_view footing_text(Footing footing) {
  switch (footing) {
    case Footing::stricter_of_two:
      return "The rulebook is not authorized in this clone as it stands. Its rules apply, but "
             "whatever it loosens and any new command in it wait.";
    case Footing::unauthorized_alone:
      return "The rulebook has not been authorized. Its rules apply, but no evidence command or "
             "probe in it runs.";
    case Footing::trusted_alone:
      return "The rulebook is missing or unreadable here, so the last one that this clone trusted "
             "is in force.";
    case Footing::built_in_alone:
      return "The rulebook is missing or unreadable here, and this clone has no other, so only the "
             "built-in rules apply.";
    default: return "";
  }
}

std::string_view footing_cure(Footing footing) {
  if (footing == Footing::trusted_alone || footing == Footing::built_in_alone)
    return "The owner restores or repairs .babel/intent.json, or runs `babelci guard end`.";
  return "The owner reads .babel/intent.json and runs `babelci guard authorize`.";
}

std::string next_step(const Standing& standing) {
  if (standing.footing != Footing::authorized) return std::string(footing_cure(standing.footing));
  if (!standing.unsettled.empty()) {
    return text::format("The owner runs `babelci guard reconcile {} --succeeded`, or `--failed`.",
                        short_text(standing.unsettled[0].id));
  }
  if (!standing.changed_assumptions.empty()) {
    return "The owner confirms the assumptions with `babelci guard authorize`.";
  }
  for (const CriterionStanding& entry : standing.criteria) {
    if (entry.wanting.empty()) continue;
    return text::format("Run `babelci guard evidence {}`.",
                        short_text(text::shell_word(entry.wanting[0].first)));
  }
  return {};
}

std::string standing_text(const Standing& standing, const Style& style) {
  const auto evidence_line = [](const auto& entry) {
    return text::format("{} {}", short_text(entry.first), phrase_for(entry.second));
  };
  const auto approval_line = [](const guard::Approval& approval) {
    const std::string action = approval.action.value_or("");
    return text::format("rule {}{}{}, until {}", short_text(approval.rule),
                        action.empty() ? "" : ", action ", short_text(action),
                        iso_time(approval.expires));
  };
  Lines done = lines_of(standing.done.latest, attempt_line);
  if (standing.done.count > done.size()) {
    done.push_back(
        text::format("and {} more: see `babelci guard log`", standing.done.count - done.size()));
  }
  return (standing.objective.empty() ? "" : "Objective: " + short_text(standing.objective) + "\n") +
         text::join(contract_lines(standing), "\n") + "\n" +
         section("Unknown outcomes", lines_of(standing.unsettled, attempt_line), style) +
         section("MUSTs that no rule enforces", lines_of(standing.unenforced, statement_line),
                 style) +
         section("Assumptions whose files have changed",
                 lines_of(standing.changed_assumptions, statement_line), style) +
         section("Open criteria", criteria_lines(standing, false), style) +
         section("Met criteria", criteria_lines(standing, true), style) +
         section("Evidence", lines_of(standing.evidence, evidence_line), style) +
         section("Unused approvals", lines_of(standing.approvals, approval_line), style) +
         section("Done, and not to be repeated", done, style) + next_line(standing);
}

json::Value standing_json(const Standing& standing) {
  constexpr std::string_view states[] = {"current", "missing", "changed"};
  constexpr std::string_view footings[] = {"authorized",    "stricter-of-two", "unauthorized-alone",
                                           "trusted-alone", "built-in-alone",  "blocks-everything"};
  json::Array evidence;
  for (const auto& [id, freshness] : standing.evidence) {
    evidence.emplace_back(json::Object{{"id", id}, {"state", name_of(freshness)}});
  }
  json::Array approvals;
  for (const guard::Approval& approval : standing.approvals) {
    approvals.emplace_back(json::Object{{"rule", approval.rule},
                                        {"action", approval.action},
                                        {"expires", iso_time(approval.expires)}});
  }
  return json::Object{
      {"schema", "babel-guard-status/0.1"},
      {"objective", standing.objective},
      {"authorization", states[static_cast<std::size_t>(standing.authorization)]},
      {"in_force", footings[static_cast<std::size_t>(standing.footing)]},
      {"version", guard::version_names[static_cast<std::size_t>(standing.version)]},
      {"problems", lines_of(standing.problems, [](const Error& one) { return describe(one); })},
      {"unknown_outcomes", attempts_json(standing.unsettled)},
      {"unenforced", statements_json(standing.unenforced)},
      {"changed_assumptions", statements_json(standing.changed_assumptions)},
      {"criteria", criteria_json(standing)},
      {"evidence", std::move(evidence)},
      {"approvals", std::move(approvals)},
      {"done", attempts_json(standing.done.latest)},
      {"done_count", standing.done.count}};
}

std::string completion_text(const Standing& standing, const Style& style) {
  const bool complete = standing.completion() == guard::Verdict::allow;
  return text::format("{}: {} of {} met\n",
                      complete ? style.good("COMPLETE") : style.bad("NOT COMPLETE"),
                      criteria_lines(standing, true).size(),
                      text::count(standing.criteria.size(), "criterion", "criteria")) +
         (standing.footing == Footing::authorized ? "" : contract_line(standing) + "\n") +
         section("Open criteria", criteria_lines(standing, false), style) +
         section("Unknown outcomes", lines_of(standing.unsettled, attempt_line), style) +
         (complete ? "" : next_line(standing));
}

json::Value completion_json(const Standing& standing) {
  Lines reasons = criteria_lines(standing, false);
  if (standing.footing != Footing::authorized) reasons.push_back(contract_line(standing));
  for (const Attempt& attempt : standing.unsettled) {
    reasons.push_back("Unknown outcome: " + attempt_line(attempt));
  }
  return json::Object{{"schema", "babel-guard-complete/0.1"},
                      {"decision", name_of(standing.completion())},
                      {"rules", json::Array()},
                      {"reasons", reasons},
                      {"criteria", criteria_json(standing)}};
}

Lines standing_overview(const Standing& standing) {
  Lines lines = contract_lines(standing);
  const auto add = [&](std::size_t number, std::string_view one, std::string_view many) {
    if (number > 0) lines.push_back(text::count(number, one, many) + ".");
  };
  add(standing.unsettled.size(), "action has an unknown outcome", "actions have unknown outcomes");
  add(standing.unenforced.size(), "MUST has no rule", "MUSTs have no rule");
  add(standing.changed_assumptions.size(), "assumption has changed", "assumptions have changed");
  if (!standing.criteria.empty()) {
    lines.push_back(text::format("{} of {} met.", criteria_lines(standing, true).size(),
                                 text::count(standing.criteria.size(), "criterion", "criteria")));
  }
  return lines;
}

Lines standing_notes(const Standing& standing) {
  Lines notes;
  const auto add = [&](std::string_view label, const Lines& lines) {
    for (const std::string& line : lines) notes.push_back(std::string(label) + line);
  };
  if (standing.footing == Footing::blocks_everything) {
    notes.push_back(contract_line(standing) + " " + next_step(standing));
  }
  add("Outcome unknown, do not run again: ", lines_of(standing.unsettled, attempt_line));
  add("Already done, do not repeat: ", lines_of(standing.done.latest, attempt_line));
  add("Open criterion ", criteria_lines(standing, false));
  add("Files have changed under assumption ",
      lines_of(standing.changed_assumptions, statement_line));
  if (!standing.unenforced.empty()) {
    const Lines ids =
        lines_of(standing.unenforced, [](const guard::Must& must) { return must.id; });
    notes.push_back("No rule enforces these MUSTs, so keeping them is up to you: " +
                    short_text(text::join(ids, ", ")));
  }
  return notes;
}

std::string events_text(const std::vector<guard::Event>& events, const Style& style) {
  std::string out;
  for (const guard::Event& event : events) {
    out += text::format("{:>4}  {}  {:<10}  {}\n", event.seq, style.faint(iso_time(event.at)),
                        name_of(event.kind), event_line(event));
  }
  return events.empty() ? "The journal is empty.\n" : out;
}

json::Value events_json(const std::vector<guard::Event>& events) {
  json::Array all;
  for (const guard::Event& event : events) {
    all.emplace_back(json::Object{{"seq", event.seq},
                                  {"at", iso_time(event.at)},
                                  {"kind", name_of(event.kind)},
                                  {"data", event.data}});
  }
  return json::Object{{"schema", "babel-guard-log/0.1"}, {"events", std::move(all)}};
}

}  // namespace babelci::report
