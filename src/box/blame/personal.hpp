#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "babelci/json.hpp"
#include "box/contract/contract.hpp"

/// Personal values leave this module only as their shape.
namespace babelci::box {

/// `‹string 41›`, `‹integer›`, `‹number›`, `‹boolean›`, `‹array 3›`, `‹object 2›` or `‹null›`.
std::string shape_of(const json::Value& value);

/// Replaces each shape in a value that its recorder masked with a value of that shape.
StandIns replace_shapes(json::Value& value);

/// The personal values of one run. They are hidden where the map names them, and also wherever
/// else the run repeats them: in another box's value, an error message or a span's name.
class Secrets {
 public:
  /// `value` must outlive this object.
  void learn(const json::Value& value, const std::vector<std::vector<std::string>>& fields);

  bool empty() const { return marked_.empty(); }
  json::Value mask(const json::Value& value) const;
  std::string scrub(std::string_view text) const;
  /// The part of `root` that `keys` lead to, cutting them short at a personal field.
  const json::Value& visible_part(const json::Value& root, std::vector<std::string>& keys) const;

 private:
  void mark(const json::Value& value, const std::vector<std::string>& keys, std::size_t depth);
  void remember(const json::Value& value);
  std::size_t secret_at_start(std::string_view text) const;

  std::unordered_set<const json::Value*> marked_;
  std::set<std::string_view> texts_;
  std::unordered_set<std::string_view> openings_;  ///< Their first bytes, for a quick no.
};

}  // namespace babelci::box
