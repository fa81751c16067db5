#pragma once

#include <string>
#include <string_view>

namespace babelci {

enum class ItemKind { constraint, decision, question, fact, file };

/// "constraint", "decision" and so on.
std::string_view name_of(ItemKind kind);

/// One item of a handoff, by kind and id.
struct Item {
  ItemKind kind;
  std::string id;

  /// As a diff names it: `objects[ID]`.
  std::string subject() const;
  /// As people do: `fact ID`.
  std::string label() const;
  bool operator==(const Item&) const = default;
};

}  // namespace babelci
