#include "box/blame/tree.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using Indexes = std::vector<std::size_t>;

Indexes indexes_up_to(std::size_t count) {
  Indexes all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

auto weight(const CheckedSpan& span) {
  return std::tuple(span.is_faulty(), span.in.state, span.out.state, span.end, span.start,
                    span.parent, std::string_view(span.name), std::string_view(span.in.value),
                    std::string_view(span.out.value));
}

/// `spans` are sorted by id.
Indexes find_parents(const std::vector<CheckedSpan>& spans, std::size_t& missing) {
  Indexes parents;
  parents.reserve(spans.size());
  for (const CheckedSpan& span : spans) {
    const auto found =
        std::partition_point(spans.begin(), spans.end(),
                             [&](const CheckedSpan& other) { return other.id < span.parent; });
    const bool present = found != spans.end() && found->id == span.parent;
    if (!present && span.parent != 0) ++missing;
    parents.push_back(present ? static_cast<std::size_t>(found - spans.begin()) : nobody);
  }
  return parents;
}

/// Makes each cycle's earliest span a root, and gives the number of cycles.
template <class Earlier>
std::size_t cut_cycles(Indexes& parents, Earlier earlier) {
  std::size_t cycles = 0;
  Indexes reached_from(parents.size(), nobody);
  for (std::size_t first = 0; first < parents.size(); ++first) {
    std::size_t at = first;
    for (; at != nobody && reached_from[at] == nobody; at = parents[at]) reached_from[at] = first;
    if (at == nobody || reached_from[at] != first) continue;
    std::size_t earliest = at;
    for (std::size_t other = parents[at]; other != at; other = parents[other]) {
      earliest = std::min(earliest, other, earlier);
    }
    parents[earliest] = nobody;
    ++cycles;
  }
  return cycles;
}

void describe_roots(const std::vector<CheckedSpan>& spans, const Indexes& parents,
                    const Indexes& by_start, Tree& tree) {
  const bool has_true_root = std::any_of(spans.begin(), spans.end(),
                                         [](const CheckedSpan& span) { return span.parent == 0; });
  tree.start = spans[by_start[0]].start;
  for (const std::size_t index : by_start) {
    const CheckedSpan& span = spans[index];
    tree.end = std::max(tree.end, span.end);
    if (has_true_root ? span.parent != 0 : parents[index] != nobody) continue;
    if (tree.title.empty()) tree.title = span.name;
    if (span.error && !has_true_root) tree.failed_orphans.push_back(span.id);
    if (!span.error || tree.root_failed) continue;
    tree.root_failed = true;
    tree.root_error = span.message;
    tree.root_stack = span.stack;
  }
}

/// A tool's error often ends in a polite answer, so no caller shows it.
void note_failed_tools(const std::vector<CheckedSpan>& spans, const Indexes& by_start, Tree& tree) {
  std::map<std::string_view, bool> last_failed;
  for (const std::size_t index : by_start) {
    const CheckedSpan& span = spans[index];
    if (span.is_tool && !span.callee.empty())
      last_failed[span.callee] = span.error && span.box.empty();
  }
  for (const CheckedSpan& span : spans) last_failed.erase(span.box);
  for (const auto& [tool, failed] : last_failed) {
    if (failed) tree.notes.push_back(text::format("the tool {} failed, and is in no box", tool));
  }
}

std::vector<Call> calls_in_order(std::vector<CheckedSpan>& spans, const Indexes& parents,
                                 const Indexes& by_start) {
  Indexes first_child(spans.size(), nobody);
  Indexes next_sibling(spans.size(), nobody);
  std::size_t first_root = nobody;
  std::for_each(by_start.rbegin(), by_start.rend(), [&](std::size_t index) {
    std::size_t& first = parents[index] == nobody ? first_root : first_child[parents[index]];
    next_sibling[index] = std::exchange(first, index);
  });

  std::vector<Call> calls;
  calls.reserve(spans.size());
  std::vector<std::pair<std::size_t, std::size_t>> pending{{first_root, nobody}};
  while (!pending.empty()) {
    auto [index, caller] = pending.back();
    pending.pop_back();
    if (index == nobody) continue;
    pending.emplace_back(next_sibling[index], caller);
    if (!spans[index].box.empty()) {
      const std::size_t depth = caller == nobody ? 0 : calls[caller].depth + 1;
      calls.push_back({std::move(spans[index]), caller, depth});
      caller = calls.size() - 1;
    }
    pending.emplace_back(first_child[index], caller);
  }
  return calls;
}

}  // namespace

std::size_t drop_repeats(std::vector<CheckedSpan>& spans) {
  Indexes order = indexes_up_to(spans.size());
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    if (spans[a].id != spans[b].id) return spans[a].id < spans[b].id;
    return weight(spans[a]) > weight(spans[b]);
  });
  std::vector<CheckedSpan> kept;
  kept.reserve(spans.size());
  std::size_t differing = 0;
  trace::SpanId last_differing = 0;
  for (const std::size_t index : order) {
    CheckedSpan& span = spans[index];
    if (kept.empty() || kept.back().id != span.id) {
      kept.push_back(std::move(span));
    } else if (kept.back() != span && std::exchange(last_differing, span.id) != span.id) {
      ++differing;
    }
  }
  spans = std::move(kept);
  return differing;
}

Tree build_tree(std::vector<CheckedSpan> spans) {
  const std::size_t differing = drop_repeats(spans);
  const auto earlier = [&](std::size_t a, std::size_t b) {
    return std::tie(spans[a].start, spans[a].id) < std::tie(spans[b].start, spans[b].id);
  };
  std::size_t missing = 0;
  Indexes parents = find_parents(spans, missing);
  const std::size_t cycles = cut_cycles(parents, earlier);
  Indexes by_start = indexes_up_to(spans.size());
  std::sort(by_start.begin(), by_start.end(), earlier);

  Tree tree;
  const auto note = [&](std::size_t count, const char* one, const char* many, const char* effect) {
    if (count > 0) tree.notes.push_back(text::count(count, one, many) + effect);
  };
  note(missing, "span has a parent", "spans have parents",
       " that the trace lacks, so a caller may be missing");
  note(differing, "span is", "spans are", " repeated with differences; the worst copy counts");
  note(cycles, "cycle of parents was", "cycles of parents were", " cut at the earliest span");
  describe_roots(spans, parents, by_start, tree);
  note_failed_tools(spans, by_start, tree);
  tree.calls = calls_in_order(spans, parents, by_start);
  return tree;
}

}  // namespace babelci::box
