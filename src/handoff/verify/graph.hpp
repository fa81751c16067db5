#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/name_index.hpp"

namespace babelci {

/// A directed graph over names. Every question takes linear time and no recursion.
class Graph {
 public:
  using Node = std::uint32_t;
  struct Edge {
    Node from;
    Node to;
  };

  struct Cycles {
    std::vector<bool> leads_to_one;
    /// Cycles that share no node, as indices of edges. There is one if the graph has any.
    std::vector<std::vector<std::uint32_t>> found;
  };

  Node add_node(std::string_view name) { return names_.add(name); }
  void add_edge(std::string_view from, std::string_view to) {
    edges_.push_back({names_.add(from), names_.add(to)});
  }

  const NameIndex& names() const { return names_; }
  const std::vector<Edge>& edges() const { return edges_; }

  std::vector<std::uint32_t> out_degrees() const;
  std::vector<bool> nodes_that_reach(Node goal) const;
  Cycles cycles() const;
  /// `a -> b -> a`, shortened when long.
  std::string describe(std::span<const std::uint32_t> cycle) const;

 private:
  /// Visits the origin of each edge into a node of `pending`, to which `visit` may add.
  template <class Visit>
  void walk_back(std::vector<Node>& pending, Visit visit) const;

  NameIndex names_;
  std::vector<Edge> edges_;
};

}  // namespace babelci
