#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/crypto/sha256.hpp"

/// The guard's memory: events, and the records that follow from them.
///
///     contract        the authorized digest, and that of each assumption's files, until it ends
///     authorized/SUM  the same for each contract that was ever authorized, with its text
///     evidence/ID     the latest result; in a linked worktree, evidence/ID/WORKTREE
///     approvals/RULE  those that are not yet used
///     action/ID       the latest attempt at a `once` action
///     open/ID         the same, for as long as its outcome is not known
///     done            how many of those have succeeded, and the latest few
///     merged/HASH     how many events came from the journal that ended at this hash
namespace babelci::guard {

/// How many actions the record `done` lists.
inline constexpr std::size_t most_remembered = 10;

enum class EventKind {
  authorized,
  ended,
  evidence,
  approved,
  claimed,
  finished,
  reconciled,
  ran,
  denied,
  imported,  ///< An event of another journal, kept for the log alone.
  merged     ///< The records that the other journal adds.

};

std::string_view name_of(EventKind kind);

/// An Error for a kind that only a later release writes.
Result<EventKind> event_kind_named(std::string_view name);

/// What happened. entries.hpp makes each kind.
struct Entry {
  EventKind kind;
  json::Value data;
};

/// An entry with its place in the journal.
struct Event {
  std::int64_t seq = 0;
  std::int64_t at = 0;  ///< Seconds since 1970.
  EventKind kind;
  json::Value data;
};

/// Evidence speaks for the files of one worktree, so each has its own.
std::string evidence_key(std::string_view id, std::string_view worktree);

/// The link in the chain for an event, from its stored form and the link before it.
std::string chain_hash(std::string_view previous, std::int64_t seq, std::int64_t at,
                       std::string_view kind, std::string_view data);

/// Records by key. A missing one reads as null, and writing null removes one.
class Store {
 public:
  virtual ~Store() = default;
  virtual Result<json::Value> get(const std::string& key) = 0;
  virtual Status put(const std::string& key, const json::Value& value) = 0;
  /// The records whose keys start with `prefix`, in order, under the rest of their keys.
  virtual Result<std::vector<json::Member>> scan(const std::string& prefix) = 0;
};

/// Holds its records in memory. What it lacks it reads from `beneath`, which it never changes.
class MemoryStore final : public Store {
 public:
  explicit MemoryStore(Store* beneath = nullptr) : beneath_(beneath) {}
  Result<json::Value> get(const std::string& key) override;
  Status put(const std::string& key, const json::Value& value) override;
  Result<std::vector<json::Member>> scan(const std::string& prefix) override;

 private:
  Store* beneath_;
  std::map<std::string, std::string> records_;
};

/// A digest of all records that is kept up one change at a time, in any order.
class StateDigest {
 public:
  StateDigest() = default;
  explicit StateDigest(std::string_view hex);
  /// Adds a record, or takes out one that was added.
  void toggle(const std::string& key, const json::Value& value);
  std::string hex() const { return sum_.hex(); }

 private:
  crypto::Digest sum_;
};

/// The one way that records change, live and in replay.
Status apply(const Event& event, Store& store, StateDigest& digest);

}  // namespace babelci::guard
