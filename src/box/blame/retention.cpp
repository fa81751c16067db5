#include "box/blame/retention.hpp"

#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

namespace babelci::box {
namespace {

bool has_values(const CheckedSpan& span) {
  return !span.in.value.empty() || !span.out.value.empty();
}

std::unordered_set<trace::SpanId> ids_in_breaks(const Run& run) {
  std::unordered_set<trace::SpanId> ids;
  for (const Break& each : run.breaks) {
    ids.insert(run.calls[each.seen_at].span.id);
    if (each.by != nobody) ids.insert(run.calls[each.by].span.id);
  }
  return ids;
}

}  // namespace

const Tier& tier_named(std::string_view name) {
  for (const Tier& tier : tiers) {
    if (tier.name == name) return tier;
  }
  throw std::logic_error("no such tier");
}

void count(const CheckedSpan& span, Counts& counts) {
  ++counts.calls;
  if (span.in.is_violated()) {
    ++counts.bad_inputs;
  } else if (span.is_faulty()) {
    ++counts.breaks;
  }
  counts.unchecked += (span.in.is_unchecked() ? 1 : 0) + (span.out.is_unchecked() ? 1 : 0);
}

Admission admit(const Tier& tier, std::vector<CheckedSpan> stored,
                std::vector<CheckedSpan> incoming, bool failed, CountsByBox& counts) {
  drop_repeats(incoming);
  std::unordered_map<trace::SpanId, bool> had_values;
  for (const CheckedSpan& span : stored) {
    if (!span.box.empty()) had_values[span.id] = has_values(span);
  }
  std::unordered_set<trace::SpanId> arriving;
  for (const CheckedSpan& span : incoming) arriving.insert(span.id);
  std::erase_if(stored, [&](const CheckedSpan& span) { return arriving.contains(span.id); });
  stored.insert(stored.end(), incoming.begin(), incoming.end());
  const Run run = blame({}, std::move(stored), failed);
  const std::unordered_set<trace::SpanId> in_breaks = ids_in_breaks(run);

  Admission admission{std::move(incoming), run.outcome};
  for (CheckedSpan& span : admission.rows) {
    if (span.box.empty()) {
      // Only its place in the tree is needed, and a root's name and error.
      if (arriving.contains(span.parent)) span.name = span.message = span.stack = std::string();
      continue;
    }
    bool keeps = tier.one_in == 1 || in_breaks.contains(span.id);
    if (const auto earlier = had_values.find(span.id); earlier != had_values.end()) {
      keeps |= earlier->second;
    } else {
      Counts& total = counts[span.box];
      count(span, total);
      keeps |= (total.calls - total.breaks - total.bad_inputs) % tier.one_in == 0;
      ++admission.new_calls;
      admission.with_values += keeps && has_values(span) ? 1 : 0;
    }
    for (Edge* const edge : {&span.in, &span.out}) {
      if (keeps || edge->value.empty()) continue;
      edge->value.clear();
      edge->absence = Absence::not_kept;
    }
  }
  return admission;
}

}  // namespace babelci::box
