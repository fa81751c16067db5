#include "handoff/verify/graph.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/text/text.hpp"

namespace babelci {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

}  // namespace

template <class Visit>
void Graph::walk_back(std::vector<Node>& pending, Visit visit) const {
  std::vector<std::uint32_t> first_in(names_.size(), none);
  std::vector<std::uint32_t> next_in(edges_.size());
  for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
    next_in[edge] = std::exchange(first_in[edges_[edge].to], edge);
  }
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (std::uint32_t edge = first_in[node]; edge != none; edge = next_in[edge]) {
      visit(edges_[edge].from);
    }
  }
}

std::vector<std::uint32_t> Graph::out_degrees() const {
  std::vector<std::uint32_t> degrees(names_.size());
  for (const Edge& edge : edges_) ++degrees[edge.from];
  return degrees;
}

std::vector<bool> Graph::nodes_that_reach(Node goal) const {
  std::vector<bool> reaches(names_.size());
  reaches[goal] = true;
  std::vector<Node> pending{goal};
  walk_back(pending, [&](Node origin) {
    if (!reaches[origin]) pending.push_back(origin);
    reaches[origin] = true;
  });
  return reaches;
}

Graph::Cycles Graph::cycles() const {
  // Peel off every node whose edges all end. Each node that is left has an edge to another.
  std::vector<std::uint32_t> remaining = out_degrees();
  std::vector<Node> ended;
  for (Node node = 0; node < remaining.size(); ++node) {
    if (remaining[node] == 0) ended.push_back(node);
  }
  walk_back(ended, [&](Node origin) {
    if (--remaining[origin] == 0) ended.push_back(origin);
  });
  std::vector<std::uint32_t> onward(names_.size(), none);
  for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
    if (remaining[edges_[edge].to] != 0) onward[edges_[edge].from] = edge;
  }

  Cycles cycles{std::vector<bool>(names_.size()), {}};
  std::vector<Node> walked_from(names_.size(), none);
  for (Node start = 0; start < remaining.size(); ++start) {
    if (remaining[start] == 0) continue;
    cycles.leads_to_one[start] = true;
    Node node = start;
    for (; walked_from[node] == none; node = edges_[onward[node]].to) walked_from[node] = start;
    if (walked_from[node] != start) continue;
    std::vector<std::uint32_t>& cycle = cycles.found.emplace_back(1, onward[node]);
    while (edges_[cycle.back()].to != node) cycle.push_back(onward[edges_[cycle.back()].to]);
  }
  return cycles;
}

std::string Graph::describe(std::span<const std::uint32_t> cycle) const {
  constexpr std::size_t longest_shown = 8;
  std::string path;
  for (const std::uint32_t edge : cycle.first(std::min(cycle.size(), longest_shown))) {
    path.append(names_.name(edges_[edge].from)).append(" -> ");
  }
  if (cycle.size() > longest_shown)
    path += text::format("({} more) -> ", cycle.size() - longest_shown);
  return path.append(names_.name(edges_[cycle.front()].from));
}

}  // namespace babelci
