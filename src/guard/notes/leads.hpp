#pragma once

#include <optional>

#include "guard/notes/lists.hpp"

namespace babelci::notes {

/// A heading or a label that forbids each item of the list below it.
struct Lead {
  Order order;
  /// Whether an item may bring its own verb, as under "Never:". Under "Forbidden commands", an item
  /// that starts with "Use" gives the alternative.
  bool takes_verbs = false;
  bool is_inferred = false;  ///< It shows a bad example, which may be bad only in its place.
  bool by_hand = false;
};

std::optional<Lead> read_lead(Tokens label);

/// Whether the list below this label is no longer part of what an earlier lead forbade.
bool ends_lead(Tokens label);

/// The bans in one item of the list.
Bans read_item(Tokens item, const Lead& lead);

}  // namespace babelci::notes
