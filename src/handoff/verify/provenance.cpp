#include "core/base/order.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/verify/graph.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {
namespace {

std::string edge_path(std::size_t index) { return json::item_path("$.provenance.edges", index); }

void check_edges(const Graph& graph, Graph::Node root, std::vector<Finding>& findings) {
  const std::vector<Graph::Edge>& edges = graph.edges();
  const NameIndex& names = graph.names();
  const auto ends_at_root = [&](const Graph::Edge& edge) { return edge.to == root; };
  if (!edges.empty() && std::none_of(edges.begin(), edges.end(), ends_at_root)) {
    findings.push_back({Code::provenance_root_undeclared, "No edge ends at the authority root.",
                        "$.provenance.authority_root", names.name(root), nullptr});
  }
  const std::vector<std::uint32_t> onward = graph.out_degrees();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].to == root || onward[edges[i].to] != 0) continue;
    findings.push_back({Code::provenance_edge_dangling,
                        text::format("The edge from {} ends at {}, which leads nowhere.",
                                     names.name(edges[i].from), names.name(edges[i].to)),
                        edge_path(i), names.name(root), names.name(edges[i].to)});
  }
}

void report_cycles(const Graph& graph, const Graph::Cycles& cycles,
                   std::vector<Finding>& findings) {
  for (const std::vector<std::uint32_t>& cycle : cycles.found) {
    findings.push_back({Code::provenance_cycle,
                        text::format("These sources form a circle: {}.", graph.describe(cycle)),
                        edge_path(cycle.back())});
  }
}

void check_cycles_behind_aliases(const Handoff& handoff, const Aliases& aliases,
                                 std::vector<Finding>& findings) {
  const std::vector<Link>& edges = handoff.provenance.edges;
  const auto has_alias = [&](const Link& edge) {
    return aliases.resolve(edge.from) != edge.from || aliases.resolve(edge.to) != edge.to;
  };
  if (std::none_of(edges.begin(), edges.end(), has_alias)) return;
  Graph graph;
  for (const Link& edge : edges)
    graph.add_edge(aliases.resolve(edge.from), aliases.resolve(edge.to));
  report_cycles(graph, graph.cycles(), findings);
}

void check_chains(const Handoff& handoff, const Aliases& aliases, const Graph& graph,
                  Graph::Node root, std::vector<Finding>& findings) {
  const Graph::Cycles cycles = graph.cycles();
  report_cycles(graph, cycles, findings);
  if (cycles.found.empty()) check_cycles_behind_aliases(handoff, aliases, findings);
  const std::vector<bool> rooted = graph.nodes_that_reach(root);
  for (std::size_t i = 0; i < handoff.objects.size(); ++i) {
    const Object& object = handoff.objects[i];
    const std::string_view source = aliases.resolve(object.provenance);
    const std::optional<Graph::Node> node = graph.names().find(source);
    if (node && (rooted[*node] || cycles.leads_to_one[*node])) continue;
    findings.push_back({Code::provenance_chain_broken,
                        text::format("Object {} comes from {}, which does not lead to the root.",
                                     object.object_id, source),
                        json::item_path("$.objects", i) + ".provenance",
                        handoff.provenance.authority_root, source});
  }
}

void check_aliases(const Handoff& handoff, std::vector<Finding>& findings) {
  if (handoff.aliases.empty()) return;
  const std::vector<std::string_view> targets = keys_of(handoff.aliases, &Link::to);
  std::vector<std::string> shared;
  for_each_group(targets, [&](std::span<const std::uint32_t> group) {
    if (group.size() > 1) shared.emplace_back(targets[group.front()]);
  });
  if (!shared.empty()) {
    findings.push_back(
        {Code::alias_not_bijective,
         "Several aliases stand for the same thing, so two things may have become one.",
         "$.aliases", std::nullopt, shared});
  }

  NameIndex known = index_ids(handoff.objects);
  const std::size_t objects = known.size();
  known.add(handoff.provenance.authority_root);
  for (const Link& edge : handoff.provenance.edges) {
    known.add(edge.from);
    known.add(edge.to);
  }
  for (std::size_t i = 0; i < handoff.aliases.size(); ++i) {
    const Link& alias = handoff.aliases[i];
    if (known.contains(alias.to) || known.find(alias.from).value_or(objects) < objects) continue;
    findings.push_back(
        {Code::alias_target_missing,
         text::format("Alias {} stands for {}, which is not in the handoff.", alias.from, alias.to),
         json::item_path("$.aliases", i), alias.to, nullptr});
  }
}

}  // namespace

LayerReport provenance(const Handoff& handoff, const Expectation* expectation,
                       const Aliases& aliases) {
  const std::string& root_name = handoff.provenance.authority_root;
  std::vector<Finding> findings;
  if (expectation != nullptr && expectation->authority_root &&
      expectation->authority_root != root_name) {
    findings.push_back({Code::provenance_root_mismatch,
                        "The facts were gathered from another root.", "$.provenance.authority_root",
                        *expectation->authority_root, root_name});
  }
  Graph graph;
  const Graph::Node root = graph.add_node(root_name);
  // As in the Python tool, an object's source may be an alias, and an edge's end may not.
  for (const Link& edge : handoff.provenance.edges) graph.add_edge(edge.from, edge.to);
  check_edges(graph, root, findings);
  check_chains(handoff, aliases, graph, root, findings);
  check_aliases(handoff, findings);
  return conclude(
      Layer::provenance, std::move(findings), LayerStatus::verified,
      text::format("{} to {}", text::count(handoff.objects.size(), "object"), root_name));
}

}  // namespace babelci::layer
