#include "handoff/author/brief.hpp"

#include <utility>

#include "core/base/order.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/model/claim.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

constexpr std::string_view musts_heading = "MUST";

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

/// Most important first, since a budget cuts from the end.
std::vector<BriefSection> sections_of(const BriefInput& input) {
  BriefSection musts{std::string(musts_heading), {}};
  BriefSection shoulds{"SHOULD", {}};
  add_constraints(input, musts, shoulds);
  std::vector<BriefSection> sections{musts, {"What is wrong with this handoff", input.problems}};
  sections.insert(sections.end(), input.urgent.begin(), input.urgent.end());
  if (input.handoff == nullptr) {
    sections.push_back(shoulds);
    return sections;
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
  BriefSection summary{"Summary, in the producer's words", {}};
  if (handoff.summary) {
    for (const std::string_view line : text::split(handoff.summary->text, '\n')) {
      if (!text::trim(line).empty()) summary.lines.emplace_back(text::trim(line));
    }
  }
  BriefSection files{"Files", {}};
  for (const Artifact& artifact : handoff.artifacts) files.lines.push_back(artifact.path);
  sections.insert(sections.end(), {blocking, decisions_of(handoff), required, shoulds, open,
                                   summary, facts, files});
  return sections;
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
  struct Piece {
    std::string text;  ///< A line, behind its section's heading if it is the first.
    bool is_must;
  };
  Brief result{title_of(input)};
  std::vector<Piece> pieces;
  std::size_t size = utf8::length(result.markdown);
  for (const BriefSection& section : sections_of(input)) {
    std::string lead = text::format("\n## {}\n", section.heading);
    for (const std::string& line : section.lines) {
      pieces.push_back({std::exchange(lead, {}) + "- " + text::printable(line) + "\n",
                        section.heading == musts_heading});
      size += utf8::length(pieces.back().text);
    }
  }
  std::string notice;
  while (budget && size + notice.size() > *budget && !pieces.empty()) {
    size -= utf8::length(pieces.back().text);
    result.omitted_musts += pieces.back().is_must ? 1 : 0;
    notice = omission_notice(++result.omitted, result.omitted_musts);
    pieces.pop_back();
  }
  if (budget && size + notice.size() > *budget && !notice.empty()) {
    result.markdown = input.problems.empty() ? "# Handoff\n" : "# Handoff: FAILED\n";
  }
  for (const Piece& piece : pieces) result.markdown += piece.text;
  result.markdown += notice;
  return result;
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
