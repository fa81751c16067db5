#pragma once

#include <optional>

#include "core/os/memory.hpp"
#include "core/os/sqlite.hpp"
#include "guard/rules/state.hpp"

namespace babelci::app {

/// The guard's events, and the records that follow from them, in the project's shared Memory.
/// An event and its effect on the records are one transaction, so a decision reads only records.
class Journal final : public guard::Store {
 public:
  static std::string path_in(const os::Memory& memory);
  /// Writes nothing, except to undo a crashed write. A journal that is not there reads as empty.
  static Result<Journal> read(const os::Memory& memory);
  /// As `read`, for a file anywhere.
  static Result<Journal> read_file(const std::string& path);

  /// Creates it on first use.
  static Result<Journal> write(const os::Memory& memory, int patience_ms = 10'000);

  /// Shuts other writers out. A commit is on the disk when it returns.
  Result<os::sqlite::Transaction> begin();
  /// Inside a transaction. Gives the event's number. `at` is by default now.
  Result<std::int64_t> append(guard::Entry entry, std::optional<std::int64_t> at = {});
  /// One event in a transaction of its own.
  Status record(guard::Entry entry);

  Result<json::Value> get(const std::string& key) override;
  Status put(const std::string& key, const json::Value& value) override;
  Result<std::vector<json::Member>> scan(const std::string& prefix) override;

  /// The latest `count` events, the oldest first.
  Result<std::vector<guard::Event>> events(std::int64_t count);

  struct Replay {
    std::int64_t events = 0;
    std::int64_t checkpoints = 0;
    std::string head;     ///< The last event's hash.
    std::string problem;  ///< The first one found, or empty.
  };
  /// Rebuilds the records from the events, and holds the chain, each checkpoint and the stored
  /// records against that.
  Result<Replay> replay();

 private:
  explicit Journal(std::string path) : path_(std::move(path)) {}
  Result<json::Value> parse(std::string_view stored) const;

  std::string path_;
  std::optional<os::sqlite::Database> database_;
};

/// A checkpoint stays at every multiple of this, besides the one at the latest event.
inline constexpr std::int64_t checkpoint_interval = 1000;

}  // namespace babelci::app
