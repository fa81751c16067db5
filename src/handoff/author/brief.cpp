#include "handoff/author/brief.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/order.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/author/adopt.hpp"
#include "handoff/model/claim.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// What a budget keeps first.
enum class Rank {
  must,
  urgent,
  summary,
  new_decision,
  next_step,
  required_fact,
  dead_end,
  should,
  question,
  old_decision,
  long_summary,
  detail
};

struct Line {
  Rank rank;
  std::string heading;
  std::string text;
  std::size_t age = 0;  ///< Within a rank, the youngest is kept first.
};

using Lines = std::vector<Line>;

void append(Lines& lines, Rank rank, const BriefSection& section) {
  for (const std::string& text : section.lines)
    lines.push_back({rank, section.heading, text::printable(text)});
}

std::string entry(std::string_view id, std::string_view words) {
  return text::format("[{}] {}", id, words);
}

/// The constraints with every pin put back, and a word on each that had to be.
void add_constraints(const BriefInput& input, BriefSection& musts, BriefSection& shoulds) {
  Draft draft;
  if (input.handoff != nullptr)
    draft.handoff.retained_constraints = input.handoff->retained_constraints;
  if (input.expectation != nullptr) draft.expectation = *input.expectation;
  const Edits edits = restore_pins(draft);
  NameIndex restored;
  for (const Edit& edit : edits) restored.add(edit.id);
  for (const Constraint& constraint : draft.handoff.retained_constraints) {
    if (input.already_read.contains(constraint.statement)) continue;
    BriefSection& section = constraint.binding == Binding::must ? musts : shoulds;
    section.lines.push_back(
        entry(constraint.constraint_id, constraint.statement) +
        (restored.contains(constraint.constraint_id) ? " (restored from the owner's pin)" : ""));
  }
}

std::string fact_line(std::string_view id, const Object& object) {
  if (const std::optional<FactClaim> claim = read_claim(object)) {
    return text::format("{} = {} [{}] ({})", id, json::compact(claim->value), claim->confidence(),
                        object.provenance);
  }
  return text::format("{} = {} ({})", id, json::compact(object.value.parse()), object.provenance);
}

bool is_state(const Object& object, const StateKind& kind) {
  return object.kind == kind.kind && object.required != true && object.value.bytes.starts_with('"');
}

bool is_state(const Object& object) {
  return std::any_of(std::begin(state_kinds), std::end(state_kinds),
                     [&](const StateKind& kind) { return is_state(object, kind); });
}

BriefSection state_of(const Handoff& handoff, const StateKind& kind, std::string heading) {
  BriefSection section{std::move(heading), {}};
  for (const Object& object : handoff.objects) {
    if (is_state(object, kind))
      section.lines.push_back(entry(object.object_id, object.value.parse().text()));
  }
  return section;
}

void add_facts(const Handoff& handoff, BriefSection& required, BriefSection& others) {
  const Aliases aliases(handoff);
  const std::vector<std::string_view> ids = aliases.object_ids(handoff);
  for_each_group(ids, [&](std::span<const std::uint32_t> group) {
    std::vector<const Object*> entries;
    bool is_required = false;
    for (const std::uint32_t index : group) {
      entries.push_back(&handoff.objects[index]);
      is_required = is_required || entries.back()->required == true;
    }
    if (!is_required && entries.size() == 1 && is_state(*entries[0])) return;
    std::vector<std::string>& lines = (is_required ? required : others).lines;
    if (const Object* const standing = standing_entry(entries, aliases)) {
      return lines.push_back(fact_line(ids[group[0]], *standing));
    }
    for (const Object* const rival : entries)
      lines.push_back(fact_line(ids[group[0]], *rival) + " IN CONFLICT");
  });
}

BriefSection decisions_of(const Handoff& handoff) {
  NameIndex replaced;
  for (const Decision& decision : handoff.decisions) {
    if (decision.supersedes && decision.supersedes != decision.decision_id)
      replaced.add(*decision.supersedes);
  }
  BriefSection section{"Decisions", {}};
  for (const Decision& decision : handoff.decisions) {
    if (replaced.contains(decision.decision_id)) continue;
    const std::string_view why = or_empty(decision.rationale);
    section.lines.push_back(entry(decision.decision_id, decision.choice) +
                            (why.empty() ? "" : text::format(" ({})", why)));
  }
  return section;
}

void add_decisions(const Handoff& handoff, Lines& lines) {
  constexpr std::size_t newest = 5;
  const BriefSection section = decisions_of(handoff);
  std::size_t age = section.lines.size();
  for (const std::string& text : section.lines) {
    --age;
    lines.push_back({age < newest ? Rank::new_decision : Rank::old_decision, section.heading,
                     text::printable(text), age});
  }
}

/// What lies beyond `room` characters waits until the decisions have their place.
void add_summary(const Summary& summary, std::size_t room, Lines& lines) {
  const std::string heading = "Summary, in the producer's words";
  for (const std::string_view written : text::split(summary.text, '\n')) {
    const std::string line = text::printable(text::trim(written));
    const std::string_view head = utf8::prefix(line, room);
    const std::size_t cut = head == line ? line.size() : head.rfind(' ') + 1;
    if (cut > 0) lines.push_back({Rank::summary, heading, line.substr(0, cut)});
    if (cut < line.size()) lines.push_back({Rank::long_summary, heading, line.substr(cut)});
    room = cut < line.size() ? 0 : room - utf8::length(line);
  }
}

/// In the order shown.
Lines lines_of(const BriefInput& input, std::size_t room_for_summary) {
  BriefSection musts{"MUST", {}};
  BriefSection shoulds{"SHOULD", {}};
  add_constraints(input, musts, shoulds);
  Lines lines;
  append(lines, Rank::must, musts);
  for (const BriefSection& section : input.enclosing) append(lines, Rank::must, section);
  append(lines, Rank::urgent, {"What is wrong with this handoff", input.problems});
  for (const BriefSection& section : input.urgent) append(lines, Rank::urgent, section);
  if (input.handoff == nullptr) {
    append(lines, Rank::should, shoulds);
    return lines;
  }
  const Handoff& handoff = *input.handoff;
  BriefSection blocking{"Blocking questions", {}};
  BriefSection open{"Open questions", {}};
  for (const Question& question : handoff.unresolved) {
    BriefSection& section = question.blocking == true ? blocking : open;
    section.lines.push_back(entry(question.issue_id, question.statement));
  }
  BriefSection required{"Required facts", {}};
  BriefSection facts{"Other facts", {}};
  add_facts(handoff, required, facts);
  BriefSection files{"Files", {}};
  for (const Artifact& artifact : handoff.artifacts) files.lines.push_back(artifact.path);

  append(lines, Rank::urgent, blocking);
  add_decisions(handoff, lines);
  append(lines, Rank::required_fact, required);
  append(lines, Rank::next_step, state_of(handoff, next_step_kind, "Next steps"));
  append(lines, Rank::dead_end, state_of(handoff, dead_end_kind, "Dead ends"));
  append(lines, Rank::should, shoulds);
  append(lines, Rank::question, open);
  if (handoff.summary) add_summary(*handoff.summary, room_for_summary, lines);
  append(lines, Rank::detail, state_of(handoff, progress_kind, "Progress"));
  append(lines, Rank::detail, facts);
  append(lines, Rank::detail, files);
  return lines;
}

std::string heading_of(const Line& line) { return text::format("\n## {}\n", line.heading); }

std::string markdown_of(const Lines& lines) {
  std::string out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == 0 || lines[i].heading != lines[i - 1].heading) out += heading_of(lines[i]);
    out += text::format("- {}\n", lines[i].text);
  }
  return out;
}

/// Keeps what fits, by rank. Each rank stops at its first line that does not, so that no list has
/// a gap, and nothing takes the room that a MUST lacked.
Lines fitting(const Lines& lines, std::size_t room) {
  std::vector<std::size_t> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(lines[a].rank, lines[a].age) < std::pair(lines[b].rank, lines[b].age);
  });
  std::set<std::size_t> kept;
  std::set<std::string_view> headings;
  std::optional<Rank> full;
  for (const std::size_t index : order) {
    const Line& line = lines[index];
    const std::size_t size = utf8::length(line.text) + 3 +
                             (headings.contains(line.heading) ? 0 : heading_of(line).size());
    if (size > room && full != Rank::must) full = line.rank;
    if (full == line.rank || full == Rank::must) continue;
    room -= size;
    headings.insert(line.heading);
    kept.insert(index);
  }
  Lines result;
  for (const std::size_t index : kept) result.push_back(lines[index]);
  return result;
}

std::size_t count_musts(const Lines& lines) {
  return static_cast<std::size_t>(std::count_if(
      lines.begin(), lines.end(), [](const Line& line) { return line.rank == Rank::must; }));
}

std::string title_of(const BriefInput& input) {
  const std::string standing =
      input.problems.empty()
          ? "Verified: intact and consistent, which does not make its facts true."
          : "FAILED verification. Do not rely on it; run `babelci verify`.";
  if (input.handoff == nullptr) return text::format("# Handoff\n{}\n", standing);
  const Handoff& handoff = *input.handoff;
  return text::format("# Handoff: {}\nCheckpoint {}, from {}. {}\n",
                      text::excerpt(or_empty(handoff.task.title).empty() ? handoff.task.task_id
                                                                         : *handoff.task.title),
                      text::excerpt(handoff.checkpoint.checkpoint_id),
                      text::excerpt(handoff.producer.agent), standing);
}

std::string omission_notice(std::size_t lines, std::size_t musts) {
  if (musts == 0)
    return text::format("\n{} omitted to fit. `babelci brief` shows all.\n",
                        text::count(lines, "line"));
  return text::format(
      "\nINCOMPLETE: {} omitted to fit, {} in all. Run `babelci brief` before you act.\n",
      text::count(musts, "MUST"), text::count(lines, "line"));
}

}  // namespace

Brief brief(const BriefInput& input, std::optional<std::size_t> budget) {
  std::string title = title_of(input);
  const std::string whole = title + markdown_of(lines_of(input, std::string::npos));
  if (!budget || utf8::length(whole) <= *budget) return {whole};

  const Lines lines = lines_of(input, *budget / 3);
  if (lines.empty()) return {whole};
  const std::size_t musts = count_musts(lines);
  const auto fit_beside = [&](const std::string& notice) {
    return fitting(lines, *budget - std::min(*budget, utf8::length(title) + notice.size()));
  };
  Lines kept = fit_beside(omission_notice(lines.size(), 0));
  if (count_musts(kept) < musts) kept = fit_beside(omission_notice(lines.size(), musts));
  Brief result{"", lines.size() - kept.size(), musts - count_musts(kept)};
  const std::string notice = omission_notice(result.omitted, result.omitted_musts);
  if (utf8::length(title) + notice.size() > *budget)
    title = input.problems.empty() ? "# Handoff\n" : "# Handoff: FAILED\n";
  result.markdown = title + markdown_of(kept) + notice;
  return result;
}

std::vector<std::string> must_lines(const BriefInput& input) {
  BriefSection musts;
  BriefSection shoulds;
  add_constraints(input, musts, shoulds);
  return musts.lines;
}

std::vector<std::string> problems_of(const Verification& verification) {
  constexpr std::size_t most = 10;
  std::vector<std::string> problems;
  for (const LayerReport& report : verification.layers) {
    for (const Finding& finding : report.findings) {
      if (info(finding.code).severity != Severity::fail || problems.size() == most) continue;
      std::string problem = text::format("{}: {}", info(finding.code).name, finding.detail);
      if (finding.code == Code::external_receipt_rejected)
        problem += " " + json::compact(*finding.received);
      problems.push_back(text::excerpt(problem, 400));
    }
  }
  return problems;
}

}  // namespace babelci::author
