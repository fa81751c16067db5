#pragma once

#include <string_view>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::mcp {

/// The top level of a JSON object or list, found by counting brackets and quotes alone.
///
/// It serves where the strict parser must not: to pair a large answer with its request without
/// building it, and to find the id of a message that the parser refuses. It never decides whether
/// a message is passed on. Text that is cut off has no parts.
class Outline {
 public:
  explicit Outline(std::string_view text);

  /// The text of each item of a list.
  const std::vector<std::string_view>& items() const { return items_; }
  /// How many members have this key.
  std::size_t count(std::string_view key) const;
  /// The text of the only member with this key, or "".
  std::string_view text_of(std::string_view key) const;
  /// That member, parsed. Null when it cannot be.
  json::Value value_of(std::string_view key) const;

 private:
  std::vector<std::string_view> items_;
  std::vector<std::pair<std::string_view, std::string_view>> members_;
};

}  // namespace babelci::mcp
