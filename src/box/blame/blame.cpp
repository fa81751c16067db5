#include "box/blame/blame.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using Calls = std::vector<Call>;
using Cause = Break::Cause;

/// Some SDKs round a start down to the millisecond, so a retry can seem to overlap what it repeats.
constexpr std::int64_t clock_slack_ns = 1'000'000;

/// A box that was given bad input owes nothing, so passing it on is not its fault either.
bool is_excused(const Calls& calls, std::size_t index) {
  return index != nobody && calls[index].span.in.is_violated();
}

/// Finds, for a call, whether its caller later called the same box and that call held.
class Retries {
 public:
  Retries(const Calls& calls, const std::vector<bool>& broken) : calls_(calls) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
      if (broken[index]) continue;
      const CheckedSpan& span = calls[index].span;
      for (const Cause cause : {Cause::input, Cause::output, Cause::error}) {
        // An edge that was violated must be seen to hold.
        const Edge& edge = cause == Cause::input ? span.in : span.out;
        if (cause != Cause::error && edge.state != EdgeState::held) continue;
        std::int64_t& latest = latest_start_[{calls[index].caller, span.box, cause}];
        latest = std::max(latest, span.start);
      }
      std::int64_t& latest = latest_with_input_[{calls[index].caller, span.box, span.in.value}];
      latest = std::max(latest, span.start);
    }
  }

  bool made_good(std::size_t index) const {
    const CheckedSpan& span = calls_[index].span;
    const Cause cause = span.in.is_violated()    ? Cause::input
                        : span.out.is_violated() ? Cause::output
                                                 : Cause::error;
    return has_later(latest_start_, index, cause);
  }

  /// False when every later call is known to have asked something else.
  bool may_have_repeated(std::size_t index) const {
    const Edge& in = calls_[index].span.in;
    return in.is_violated() || in.value.empty() ||
           has_later(latest_with_input_, index, std::string_view(in.value)) ||
           has_later(latest_with_input_, index, std::string_view());
  }

 private:
  /// By caller, box and one more key.
  template <class Key>
  using Starts = std::map<std::tuple<std::size_t, std::string_view, Key>, std::int64_t>;

  template <class Key>
  bool has_later(const Starts<Key>& starts, std::size_t index, Key key) const {
    const CheckedSpan& span = calls_[index].span;
    const auto latest = starts.find({calls_[index].caller, span.box, key});
    return latest != starts.end() && latest->second > span.start &&
           latest->second >= span.end - clock_slack_ns;
  }

  const Calls& calls_;
  Starts<Cause> latest_start_;
  Starts<std::string_view> latest_with_input_;
};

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

/// A call that was made good takes with it whatever broke inside it.
void mark_recovered(const Calls& calls, std::vector<Break>& breaks,
                    std::vector<std::string>& notes) {
  std::vector<bool> broken(calls.size());
  for (const Break& each : breaks) broken[each.seen_at] = true;
  const Retries corrections(calls, broken);
  for (const Break& each : breaks) {
    if (each.by != nobody && !corrections.made_good(each.seen_at)) broken[each.by] = true;
  }

  const Retries retries(calls, broken);
  std::vector<bool> recovered(calls.size());
  std::set<std::string_view> doubted;
  for (std::size_t index = 0; index < calls.size(); ++index) {
    const Call& call = calls[index];
    recovered[index] = call.caller != nobody && recovered[call.caller];
    if (recovered[index] || !broken[index] || !retries.made_good(index)) continue;
    recovered[index] = true;
    if (!retries.may_have_repeated(index)) doubted.insert(call.span.box);
  }
  for (const std::string_view box : doubted) {
    notes.push_back(text::format(
        "{} recovered only with other input; if that was a loop and no retry, its break stands",
        box));
  }
  for (Break& each : breaks) each.recovered = recovered[each.seen_at];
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
  }
  run.breaks = find_breaks(run.calls);
  if (!run.breaks.empty()) mark_recovered(run.calls, run.breaks, run.notes);
  run.blamed = deepest_break(run.calls, run.breaks);
  if (run.blamed) {
    const Call* const call = run.blamed_call();
    run.outcome = call == nullptr || call->span.outside ? RunVerdict::outside : RunVerdict::box;
  } else if (failed || run.root_failed) {
    run.outcome = RunVerdict::contract_too_loose;
  }
  return run;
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
    if (state == EdgeState::held || state == EdgeState::violated) return;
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
