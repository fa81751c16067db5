#pragma once

#include "history/walk.hpp"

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
};

struct Log {
  std::vector<ItemLog> items;  ///< In the order that they first appeared.
  std::vector<Event> damaged;
  std::size_t commits = 0;

  bool has_loss() const;
};

/// Each item's story. `only` keeps the items of one id or subject.
Result<Log> make_log(const Repository& repository, const std::optional<std::string>& only);

}  // namespace babelci::history
