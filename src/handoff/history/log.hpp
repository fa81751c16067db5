#pragma once

#include "handoff/history/walk.hpp"

namespace babelci::history {

struct Entry {
  Event event;
  std::string_view
      what;  ///< "added", "changed", "weakened", "retired", "lost", "restored" and so on.
  /// Set on the one entry that lost or weakened an item that is still not whole.
  bool blamed = false;
};

struct ItemLog {
  std::string subject;
  std::vector<Entry> entries;

  /// The entry that is to blame, or null while the item is whole.
  const Entry* blamed() const;
};

struct Log {
  std::vector<ItemLog> items;  ///< In the order that they first appeared.
  std::vector<Event> damaged;
  std::size_t commits = 0;

  bool has_loss() const;
};

using ExpectationAt = std::function<Expectation(const std::string& commit)>;

/// Each item's story. `only` keeps the items of one id or subject. What the owner sanctioned is
/// read from each commit's own expectation, so the repository needs no `sanction_for`.
Result<Log> make_log(Repository repository, const ExpectationAt& expectation_at,
                     const std::optional<std::string>& only);

}  // namespace babelci::history
