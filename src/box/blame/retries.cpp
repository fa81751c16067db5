#include "box/blame/retries.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "box/blame/naming.hpp"
#include "core/text/format.hpp"

namespace babelci::box {
namespace {

/// Some SDKs round a start down to the millisecond, so a retry can seem to overlap what it repeats.
constexpr std::int64_t clock_slack_ns = 1'000'000;

/// For each call, a number that it shares with the calls that could be its retries: those of one
/// caller to one box and one tool. A model retries in its next turn, so for a tool, and inside a
/// numbered step, all the calls that stand in the caller's place count as the caller.
std::vector<std::size_t> retry_groups(const std::vector<Call>& calls) {
  using Key = std::tuple<std::size_t, std::string_view, std::string_view>;
  std::map<Key, std::size_t> first_in_place;
  std::map<Key, std::size_t> first_in_group;
  std::vector<std::size_t> places;
  std::vector<std::size_t> groups;
  for (const Call& call : calls) {
    const std::size_t index = places.size();
    const CheckedSpan& span = call.span;
    const bool has_caller = call.caller != nobody;
    const std::size_t callers_place = has_caller ? places[call.caller] : nobody;
    places.push_back(
        first_in_place.try_emplace({callers_place, span.box, span.callee}, index).first->second);
    const bool spans_turns = span.is_tool || (has_caller && is_turn(calls[call.caller].span.name));
    const Key group{spans_turns ? callers_place : call.caller, span.box, span.callee};
    groups.push_back(first_in_group.try_emplace(group, index).first->second);
  }
  return groups;
}

/// Finds, for a call, whether its caller later called the same box and that call passed.
class Retries {
  using Cause = Break::Cause;

 public:
  Retries(const std::vector<Call>& calls, const std::vector<std::size_t>& groups,
          const std::vector<bool>& broken)
      : calls_(calls), groups_(groups) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
      if (broken[index] || calls[index].span.excuse != Excuse::none) continue;
      const CheckedSpan& span = calls[index].span;
      for (const Cause cause : {Cause::input, Cause::output, Cause::error}) {
        // An edge that was violated must be seen to hold.
        const Edge& edge = cause == Cause::input ? span.in : span.out;
        if (cause != Cause::error && edge.state != EdgeState::held) continue;
        std::int64_t& latest = latest_start_[{groups[index], cause}];
        latest = std::max(latest, span.start);
      }
      std::int64_t& latest = latest_with_input_[{groups[index], span.in.value}];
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
  /// By group and one more key.
  template <class Key>
  using Starts = std::map<std::pair<std::size_t, Key>, std::int64_t>;

  template <class Key>
  bool has_later(const Starts<Key>& starts, std::size_t index, Key key) const {
    const CheckedSpan& span = calls_[index].span;
    const auto latest = starts.find({groups_[index], key});
    return latest != starts.end() && latest->second > span.start &&
           latest->second >= span.end - clock_slack_ns;
  }

  const std::vector<Call>& calls_;
  const std::vector<std::size_t>& groups_;
  Starts<Cause> latest_start_;
  Starts<std::string_view> latest_with_input_;
};

}  // namespace

void mark_recovered(const std::vector<Call>& calls, std::vector<Break>& breaks,
                    std::vector<std::string>& notes) {
  std::vector<bool> broken(calls.size());
  for (const Break& each : breaks) broken[each.seen_at] = true;
  const std::vector<std::size_t> groups = retry_groups(calls);
  const Retries corrections(calls, groups, broken);
  for (const Break& each : breaks) {
    if (each.by != nobody && !corrections.made_good(each.seen_at)) broken[each.by] = true;
  }

  const Retries retries(calls, groups, broken);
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

}  // namespace babelci::box
