#include "box/blame/blame.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "box/blame/retries.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using Calls = std::vector<Call>;
using Cause = Break::Cause;

/// A box that was given bad input owes nothing, so passing it on is not its fault either.
bool is_excused(const Calls& calls, std::size_t index) {
  return index != nobody && calls[index].span.in.is_violated();
}

std::vector<Break> find_breaks(const Calls& calls) {
  std::vector<Break> breaks;
  std::vector<std::size_t> input_source(calls.size(), nobody);
  for (std::size_t index = 0; index < calls.size(); ++index) {
    const Call& call = calls[index];
    if (call.span.in.is_violated()) {
      input_source[index] =
          is_excused(calls, call.caller) ? input_source[call.caller] : call.caller;
      breaks.push_back({Cause::input, index, input_source[index]});
    } else if (call.span.is_faulty()) {
      breaks.push_back({call.span.out.is_violated() ? Cause::output : Cause::error, index, index});
    }
  }
  return breaks;
}

std::optional<std::size_t> deepest_break(const Calls& calls, const std::vector<Break>& breaks) {
  const auto rank = [&](const Break& each) {
    const bool outside = each.by == nobody;
    const Call& call = calls[outside ? each.seen_at : each.by];
    const auto depth = outside ? -1 : static_cast<std::int64_t>(call.depth);
    // Of one call's breaks, the bad input that it sent came before its own end.
    return std::tuple(-depth, call.span.start, each.by, each.cause, each.seen_at);
  };
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < breaks.size(); ++index) {
    if (breaks[index].recovered) continue;
    if (!best || rank(breaks[index]) < rank(breaks[*best])) best = index;
  }
  return best;
}

/// A failed attempt that a retry made good owed no output, and is not the run's failure.
void discount_recovered_errors(Run& run) {
  std::unordered_set<trace::SpanId> recovered;
  for (const Break& each : run.breaks) {
    const CheckedSpan& span = run.calls[each.seen_at].span;
    if (!each.recovered || !span.error) continue;
    recovered.insert(span.id);
    if (span.out.state == EdgeState::not_recorded) --run.unchecked;
  }
  if (run.failed_orphans.empty()) return;
  run.root_failed = std::any_of(run.failed_orphans.begin(), run.failed_orphans.end(),
                                [&](trace::SpanId id) { return !recovered.contains(id); });
  if (!run.root_failed) run.root_error = run.root_stack = std::string();
}

}  // namespace

std::string_view name_of(RunVerdict outcome) {
  constexpr std::string_view names[] = {"held", "box", "outside", "contract-too-loose"};
  return names[static_cast<std::size_t>(outcome)];
}

std::string_view name_of(Cause cause) {
  constexpr std::string_view names[] = {"input", "output", "error"};
  return names[static_cast<std::size_t>(cause)];
}

const Call* Run::blamed_call() const {
  return blamed && breaks[*blamed].by != nobody ? &calls[breaks[*blamed].by] : nullptr;
}

Run blame(trace::TraceId trace, std::vector<CheckedSpan> spans, bool failed) {
  Run run{build_tree(std::move(spans)), trace};
  for (const Call& call : run.calls) {
    run.unchecked += (call.span.in.is_unchecked() ? 1 : 0) + (call.span.out.is_unchecked() ? 1 : 0);
    run.checked += (call.span.in.is_checked() ? 1 : 0) + (call.span.out.is_checked() ? 1 : 0);
  }
  run.breaks = find_breaks(run.calls);
  if (!run.breaks.empty()) mark_recovered(run.calls, run.breaks, run.notes);
  discount_recovered_errors(run);
  run.blamed = deepest_break(run.calls, run.breaks);
  if (run.blamed) {
    const Call* const call = run.blamed_call();
    run.outcome = call == nullptr || call->span.outside ? RunVerdict::outside : RunVerdict::box;
  } else if (failed || run.root_failed) {
    run.outcome = RunVerdict::contract_too_loose;
  }
  return run;
}

std::set<std::string> callers_of(const Run& run, std::string_view box) {
  std::vector<bool> leads_there(run.calls.size());
  std::set<std::string> callers;
  for (std::size_t index = run.calls.size(); index-- > 0;) {
    const Call& call = run.calls[index];
    if (call.caller == nobody || (!leads_there[index] && call.span.box != box)) continue;
    leads_there[call.caller] = true;
    callers.insert(run.calls[call.caller].span.box);
  }
  callers.erase(std::string(box));
  return callers;
}

std::string describe(const Run& run, const Break& broken) {
  const CheckedSpan& span = run.calls[broken.seen_at].span;
  if (broken.cause == Cause::input) return describe("in", span.in.violation.value());
  if (broken.cause == Cause::output) return describe("out", span.out.violation.value());
  return span.message.empty() ? "ended in an error" : "ended in an error: " + span.message;
}

std::vector<LooseEdge> loose_edges(const Run& run) {
  std::vector<LooseEdge> loose;
  std::map<std::tuple<std::string_view, std::string_view, EdgeState>, std::size_t> places;
  const auto add = [&](const std::string& box, std::string_view side, EdgeState state) {
    if (state == EdgeState::held || state == EdgeState::violated || state == EdgeState::not_owed)
      return;
    const auto [place, is_new] = places.try_emplace({box, side, state}, loose.size());
    if (is_new) loose.push_back({box, side, state, 0});
    ++loose[place->second].calls;
  };
  for (const Call& call : run.calls) {
    add(call.span.box, "in", call.span.in.state);
    add(call.span.box, "out", call.span.out.state);
  }
  return loose;
}

json::Value draft_scenario(const Run& run) {
  json::Array boxes;
  std::unordered_set<std::string_view> seen;
  for (const Call& call : run.calls) {
    if (seen.insert(call.span.box).second) boxes.emplace_back(call.span.box);
  }
  return json::Object{{"id", "run-" + trace::hex(run.trace).substr(0, 8)},
                      {"goal", text::format("Say what {} should have done.", run.title)},
                      {"boxes", std::move(boxes)}};
}

std::vector<bool> calls_worth_showing(const Run& run, std::size_t limit, std::size_t least) {
  std::vector<bool> shown(run.calls.size(), run.calls.size() <= limit);
  if (run.calls.size() <= limit) return shown;
  std::size_t count = 0;
  const auto show_with_callers = [&](std::size_t index, std::size_t up_to) {
    for (; index != nobody && !shown[index] && count < up_to; index = run.calls[index].caller) {
      shown[index] = true;
      ++count;
    }
  };
  if (run.blamed) show_with_callers(run.blamed_break()->seen_at, limit / 2);
  for (const bool recovered : {false, true}) {
    for (const Break& each : run.breaks) {
      if (each.recovered == recovered) show_with_callers(each.seen_at, limit * 3 / 4);
    }
  }
  for (std::size_t index = 0; index < shown.size(); ++index) show_with_callers(index, least);
  return shown;
}

}  // namespace babelci::box
