#include "box/trace/spread.hpp"

#include <algorithm>
#include <span>

namespace babelci::trace {
namespace {

struct Leaf {
  std::string_view rest;  ///< Of its key.
  json::Value* value;

  std::string_view step() const { return rest.substr(0, rest.find('.')); }
  bool is_in_list() const {
    return !step().empty() && step().find_first_not_of("0123456789") == std::string_view::npos;
  }
};

json::Value gather_leaves(std::span<Leaf> leaves, std::size_t depth) {
  constexpr std::size_t deepest = 32;
  for (const Leaf& leaf : leaves) {
    if (leaf.rest.empty() || depth == deepest) return std::move(*leaf.value);
  }
  const bool is_list =
      std::all_of(leaves.begin(), leaves.end(), [](const Leaf& leaf) { return leaf.is_in_list(); });
  std::stable_sort(leaves.begin(), leaves.end(), [&](const Leaf& a, const Leaf& b) {
    if (is_list && a.step().size() != b.step().size()) return a.step().size() < b.step().size();
    return a.step() < b.step();
  });
  json::Array items;
  json::Object members;
  while (!leaves.empty()) {
    const std::string_view step = leaves[0].step();
    std::size_t count = 0;
    for (; count < leaves.size() && leaves[count].step() == step; ++count) {
      std::string_view& rest = leaves[count].rest;
      rest.remove_prefix(std::min(rest.size(), step.size() + 1));
    }
    json::Value value = gather_leaves(leaves.first(count), depth + 1);
    leaves = leaves.subspan(count);
    if (is_list) {
      items.push_back(std::move(value));
    } else {
      members.append(std::string(step), std::move(value));
    }
  }
  return is_list ? json::Value(std::move(items)) : json::Value(std::move(members));
}

}  // namespace

json::Value gather(std::vector<json::Member> parts) {
  std::vector<Leaf> leaves;
  leaves.reserve(parts.size());
  for (json::Member& part : parts) leaves.push_back({part.key, &part.value});
  return gather_leaves(leaves, 0);
}

}  // namespace babelci::trace
