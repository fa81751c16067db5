#pragma once

#include "handoff/history/step.hpp"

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
  std::optional<Item> item;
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

/// What became of each item, up to `tip`. `only` keeps the items of one id or subject. What the
/// owner allowed is read from each commit's own expectation.
Result<Log> make_log(Repository& repository, const std::string& tip,
                     const std::optional<std::string>& only = {});

}  // namespace babelci::history
