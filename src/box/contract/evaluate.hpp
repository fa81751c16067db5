#pragma once

#include "box/contract/contract.hpp"
#include "box/contract/schema_graph.hpp"

namespace babelci::box {

/// Judges a value by the graph's root, in three-valued logic: a keyword that would need a masked
/// part is undecided, and so is whatever depends on that keyword.
Finding evaluate(const SchemaGraph& graph, const json::Value& value, const StandIns& stand_ins);

}  // namespace babelci::box
