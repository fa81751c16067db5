#include "box/report/tree.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using box::Break;
using box::Call;
using box::EdgeState;
using box::nobody;
using box::Run;

constexpr std::size_t brief_calls = 40;
constexpr std::size_t deepest_indent = 16;

std::string_view why_unchecked(const box::Edge& edge) {
  if (!edge.value.empty() || edge.absence == box::Absence::not_recorded)
    return looseness(edge.state);
  return edge.absence == box::Absence::redacted ? "was redacted"
                                                : "has nothing where the box's \"values\" point";
}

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
    if (span.excuse != box::Excuse::none) return style_.faint("‖");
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
      std::string line = first_line(describe(run_, *broken));
      if (broken->recovered) line += " (recovered)";
      lines.push_back(broken == run_.blamed_break() ? style_.bad(line) : line);
      if (broken->cause != Break::Cause::error && !span.message.empty()) {
        lines.push_back("error: " + first_line(span.message));
      }
    }
    if (span.excuse == box::Excuse::pause) lines.push_back(style_.faint("paused, or handed over"));
    if (span.excuse == box::Excuse::expected_error)
      lines.push_back(style_.faint("expected error: " + first_line(span.message)));
    for (const box::Edge* const edge : {&span.in, &span.out}) {
      if (!edge->is_unchecked() || (edge == &span.out && span.error)) continue;
      lines.push_back(style_.faint(
          text::format("{} {}", edge == &span.in ? "in" : "out", why_unchecked(*edge))));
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
    const std::string name = text::excerpt(call.span.title(), 60);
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

}  // namespace

std::string first_line(std::string_view message) {
  return text::excerpt(text::trim(message.substr(0, message.find('\n'))), 240);
}

std::string call_tree(const Run& run, BlameDetail detail, const Style& style) {
  return TreePrinter(run, detail, style).print();
}

}  // namespace babelci::report
