// The terminal view of blame: each run's verdict and advice, round its tree.

#include <map>

#include "box/report/tree.hpp"
#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using box::Run;
using box::RunVerdict;
using text::printable;

constexpr std::size_t brief_runs = 10;

std::string loose_advice(const Run& run) {
  const std::vector<box::LooseEdge> edges = loose_edges(run);
  std::string advice =
      run.calls.empty() ? "  It crosses no box. Add its spans to the map.\n"
      : edges.empty()   ? "  Every edge was checked, so a contract lets the wrong value through.\n"
                        : "  A contract is too loose, or the wrong value crossed unchecked:\n";
  if (!run.root_error.empty())
    advice.insert(0, text::format("  It ended in an error: {}\n", first_line(run.root_error)));
  for (const box::LooseEdge& edge : edges) {
    advice +=
        text::format("    - {}: {} {}\n", printable(edge.box), edge.side, looseness(edge.state));
  }
  if (run.calls.empty()) return advice;
  return text::format(
      "{}  Tighten one until this run breaks it, and add a scenario for it:\n    {}\n", advice,
      printable(json::compact(draft_scenario(run))));
}

std::string advice_for(const Run& run, const box::Map& map) {
  if (run.outcome == RunVerdict::held) return {};
  if (run.outcome == RunVerdict::contract_too_loose) return loose_advice(run);
  if (run.blamed_call() == nullptr) {
    return "  Fix whatever sent that input, or make it a box so that it can be blamed.\n";
  }
  const box::Box& blamed = **map.find(run.blamed_call()->span.box);
  const std::string id = printable(blamed.id);
  const std::string owner = blamed.owner.empty() ? "" : " (owner: " + printable(blamed.owner) + ")";
  if (blamed.outside) {
    return text::format("  The box {}{} is outside: report it, or make its caller cope.\n", id,
                        owner);
  }
  if (blamed.files.empty()) return text::format("  Fix {}{}.\n", id, owner);
  return text::format("  Fix {}{} in {}, then run: babelci box shape --only {}\n", id, owner,
                      printable(text::join(blamed.files, ", ")),
                      printable(text::shell_word(blamed.id)));
}

std::string run_text(const Run& run, const box::Map& map, BlameDetail detail, const Style& style) {
  constexpr std::string_view verdicts[] = {"PASS", "BOX", "OUTSIDE", "CONTRACT TOO LOOSE"};
  const std::string_view verdict = verdicts[static_cast<std::size_t>(run.outcome)];
  std::string painted = run.outcome == RunVerdict::held ? style.good(verdict) : style.bad(verdict);
  if (is_vacuous(run)) painted = style.caution("UNCHECKED");
  std::string out = text::format("{}  {}\n", painted, style.strong(printable(blame_headline(run))));
  std::string facts =
      text::format("  run {} of {}, {}", trace::hex(run.trace), text::excerpt(run.title, 40),
                   text::count(run.calls.size(), "call"));
  if (run.unchecked > 0) facts += ", " + text::count(run.unchecked, "value") + " unchecked";
  out += style.faint(facts) + "\n" + call_tree(run, detail, style);
  for (const std::string& note : run.notes)
    out += style.caution("  Note: ") + printable(note) + ".\n";
  return out + advice_for(run, map);
}

std::string tally_words(const Run& run) {
  if (run.blamed_call() != nullptr) return "blamed on " + printable(run.blamed_call()->span.box);
  if (run.outcome == RunVerdict::outside) return "given bad input";
  if (run.outcome == RunVerdict::contract_too_loose) return "failed with no box to blame";
  if (run.calls.empty()) return "with no box in them";
  if (is_vacuous(run)) return "with no value checked";
  return run.notes.empty() ? "passed" : "passed with a note";
}

std::string summary(const std::vector<Run>& runs) {
  std::map<std::string, std::size_t> tally;
  std::size_t unchecked = 0;
  for (const Run& run : runs) {
    unchecked += run.unchecked;
    ++tally[tally_words(run)];
  }
  std::vector<std::string> parts;
  parts.reserve(tally.size());
  for (const auto& [what, count] : tally) parts.push_back(text::format("{} {}", count, what));
  return text::format("{}: {}.{}\n", text::count(runs.size(), "run"), text::join(parts, ", "),
                      unchecked > 0 ? " " + text::count(unchecked, "value") + " unchecked." : "");
}

}  // namespace

std::string blame_text(const BlameResult& result, BlameDetail detail, const Style& style) {
  std::vector<const Run*> drawn;
  const bool draws_all = detail == BlameDetail::everything || result.runs.size() <= brief_runs;
  for (const Run& run : result.runs) {
    if (draws_all || run.outcome != RunVerdict::held) drawn.push_back(&run);
  }
  if (!draws_all && drawn.size() > brief_runs) drawn.erase(drawn.begin(), drawn.end() - brief_runs);

  std::vector<std::string> blocks;
  blocks.reserve(drawn.size() + 1);
  for (const Run* const run : drawn) blocks.push_back(run_text(*run, result.map, detail, style));
  if (result.runs.size() > 1) blocks.push_back(summary(result.runs));
  if (drawn.size() < result.runs.size()) {
    blocks.back() +=
        text::format("{} not drawn; -v draws them all.\n",
                     text::count(result.runs.size() - drawn.size(), "run is", "runs are"));
  }
  return text::join(blocks, "\n");
}

}  // namespace babelci::report
