// The terminal view of blame.

#include <algorithm>
#include <map>

#include "box/report/blame.hpp"
#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using box::Break;
using box::Call;
using box::EdgeState;
using box::nobody;
using box::Run;
using box::RunVerdict;
using text::printable;

constexpr std::size_t brief_calls = 40;
constexpr std::size_t brief_runs = 10;
constexpr std::size_t deepest_indent = 16;

class TreePrinter {
 public:
  TreePrinter(const Run& run, BlameDetail detail, const Style& style)
      : run_(run),
        style_(style),
        shown_(calls_worth_showing(run, detail == BlameDetail::brief ? brief_calls : nobody,
                                   run.breaks.empty() ? brief_calls / 2 : 0)),
        seen_here_(run.calls.size()),
        at_fault_(run.calls.size()),
        last_child_(run.calls.size(), nobody) {
    for (const Break& each : run.breaks) {
      seen_here_[each.seen_at] = &each;
      if (each.by != nobody && !each.recovered) at_fault_[each.by] = true;
    }
    for (std::size_t index = 0; index < run.calls.size(); ++index) {
      const std::size_t caller = run.calls[index].caller;
      if (shown_[index] && caller != nobody) last_child_[caller] = index;
    }
  }

  std::string print() && {
    for (std::size_t index = 0; index < run_.calls.size(); ++index) {
      if (shown_[index]) print_call(index);
    }
    if (const auto hidden = std::count(shown_.begin(), shown_.end(), false); hidden > 0) {
      const std::string calls = text::count(static_cast<std::size_t>(hidden), "more call");
      out_ += style_.faint(text::format("  … and {}, which -v shows", calls)) + "\n";
    }
    return std::move(out_);
  }

 private:
  std::string mark(std::size_t index) const {
    const box::CheckedSpan& span = run_.calls[index].span;
    const Break* const broken = seen_here_[index];
    if (broken != nullptr && broken->recovered) return style_.caution("↻");
    if (span.in.is_violated()) return style_.caution("!");
    if (broken != nullptr || at_fault_[index]) return style_.bad("✗");
    if (span.in.is_unchecked() || span.out.is_unchecked()) return style_.caution("?");
    const bool checked = span.in.state == EdgeState::held || span.out.state == EdgeState::held;
    return checked ? style_.good("✓") : style_.faint("·");
  }

  std::string values(const box::CheckedSpan& span) const {
    if (span.in.value.empty() && span.out.value.empty()) return {};
    const std::string both = text::format("{} → {}", text::excerpt(span.in.value, 32),
                                          text::excerpt(span.out.value, 32));
    return "  " + style_.faint(text::trim(both));
  }

  std::vector<std::string> remarks(std::size_t index) const {
    const box::CheckedSpan& span = run_.calls[index].span;
    std::vector<std::string> lines;
    if (const Break* const broken = seen_here_[index]) {
      std::string line = text::excerpt(describe(run_, *broken), 240);
      if (broken->recovered) line += " (recovered)";
      lines.push_back(broken == run_.blamed_break() ? style_.bad(line) : line);
      if (broken->cause != Break::Cause::error && !span.message.empty()) {
        lines.push_back("error: " + text::excerpt(span.message, 200));
      }
    }
    for (const box::Edge* const edge : {&span.in, &span.out}) {
      if (!edge->is_unchecked() || (edge == &span.out && span.error)) continue;
      lines.push_back(style_.faint(
          text::format("{} {}", edge == &span.in ? "in" : "out", looseness(edge->state))));
    }
    return lines;
  }

  void print_call(std::size_t index) {
    const Call& call = run_.calls[index];
    // A call far down, or whose callers are not shown, gives its depth in place of an indent.
    const bool attached = call.caller != nobody && shown_[call.caller];
    const bool indented = attached && call.depth <= deepest_indent && call.depth <= rails_.size();
    rails_.resize(indented ? call.depth : std::min(rails_.size(), call.depth));
    std::string lead = "  ";
    for (const char* const rail : rails_) lead += rail;
    std::string under = lead;
    if (indented) {
      const bool last = last_child_[call.caller] == index;
      lead += last ? "└─ " : "├─ ";
      under += rails_.emplace_back(last ? "   " : "│  ");
    } else if (call.depth == 0) {
      rails_.assign(1, "");
    } else {
      lead += text::format("[depth {}] ", call.depth);
    }
    under += last_child_[index] != nobody ? "│ " : "  ";

    const bool blamed = &call == run_.blamed_call();
    const std::string name = text::excerpt(call.span.box, 60);
    out_ += text::format("{}{} {}{}{}\n", style_.faint(lead), mark(index),
                         blamed ? style_.bad(name) : name, values(call.span),
                         blamed ? style_.bad("  ◀ blamed") : "");
    for (const std::string& line : remarks(index)) out_ += style_.faint(under) + line + "\n";
  }

  const Run& run_;
  const Style& style_;
  std::vector<bool> shown_;
  std::vector<const Break*> seen_here_;
  std::vector<bool> at_fault_;
  std::vector<std::size_t> last_child_;
  std::vector<const char*> rails_;  ///< What is drawn below each open call.
  std::string out_;
};

std::string loose_advice(const Run& run) {
  const std::vector<box::LooseEdge> edges = loose_edges(run);
  std::string advice =
      run.calls.empty() ? "  It crosses no box. Add its spans to the map.\n"
      : edges.empty()   ? "  Every edge was checked, so a contract lets the wrong value through.\n"
                        : "  A contract is too loose, or the wrong value crossed unchecked:\n";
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
  constexpr std::string_view verdicts[] = {"HELD", "BOX", "OUTSIDE", "CONTRACT TOO LOOSE"};
  const std::string_view verdict = verdicts[static_cast<std::size_t>(run.outcome)];
  std::string out = text::format(
      "{}  {}\n", run.outcome == RunVerdict::held ? style.good(verdict) : style.bad(verdict),
      style.strong(printable(blame_headline(run))));
  std::string facts =
      text::format("  run {} of {}, {}", trace::hex(run.trace), text::excerpt(run.title, 40),
                   text::count(run.calls.size(), "call"));
  if (run.unchecked > 0) facts += ", " + text::count(run.unchecked, "value") + " unchecked";
  out += style.faint(facts) + "\n" + TreePrinter(run, detail, style).print();
  for (const std::string& note : run.notes)
    out += style.caution("  Note: ") + printable(note) + ".\n";
  return out + advice_for(run, map);
}

std::string summary(const std::vector<Run>& runs) {
  std::map<std::string, std::size_t> tally;
  std::size_t unchecked = 0;
  for (const Run& run : runs) {
    unchecked += run.unchecked;
    ++tally[run.blamed_call() != nullptr ? "blamed on " + printable(run.blamed_call()->span.box)
            : run.outcome == RunVerdict::outside            ? "given bad input"
            : run.outcome == RunVerdict::contract_too_loose ? "failed with no box to blame"
            : run.calls.empty()                             ? "with no box in them"
            : run.notes.empty()                             ? "held"
                                                            : "held with a note"];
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
