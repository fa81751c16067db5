#include "guard/store/journal.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"

namespace babelci::app {
namespace {

// The default rollback journal, not WAL: a reader then creates no file.
constexpr const char* journal_migrations[] = {
    "CREATE TABLE events(seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL,"
    " data TEXT NOT NULL, hash TEXT NOT NULL);"
    "CREATE TABLE checkpoints(seq INTEGER PRIMARY KEY, hash TEXT NOT NULL, state TEXT NOT NULL);"
    "CREATE TABLE records(key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;"};

}  // namespace

std::string Journal::path_in(const os::Memory& memory) { return memory.shared("journal.db"); }

Result<Journal> Journal::read(const os::Memory& memory) { return read_file(path_in(memory)); }

Result<Journal> Journal::read_file(const std::string& path) {
  Journal journal(path);
  if (os::is_absent(path)) return journal;
  const bool interrupted = os::exists(path + "-journal");
  os::sqlite::Database database = TRY(os::sqlite::Database::open(
      path, interrupted ? os::sqlite::Access::read_write : os::sqlite::Access::read_only));
  const std::int64_t version = TRY(database.integer("PRAGMA user_version"));
  if (version == 0) return journal;
  if (version != std::ssize(journal_migrations)) {
    database = TRY(os::sqlite::Database::open(path, os::sqlite::Access::read_write));
    TRY(database.migrate(journal_migrations));
  }
  journal.database_ = std::move(database);
  return journal;
}

Result<Journal> Journal::write(const os::Memory& memory, int patience_ms) {
  TRY(memory.create());
  Journal journal(path_in(memory));
  journal.database_ =
      TRY(os::sqlite::Database::open(journal.path_, os::sqlite::Access::create, patience_ms));
  // A commit is the removal of the rollback file, and EXTRA flushes that too.
  TRY(journal.database_->execute("PRAGMA synchronous = EXTRA"));
  TRY(journal.database_->migrate(journal_migrations));
  return journal;
}

Result<os::sqlite::Transaction> Journal::begin() {
  return os::sqlite::Transaction::begin(database_.value());
}

Result<std::int64_t> Journal::append(guard::Entry entry, std::optional<std::int64_t> at) {
  os::sqlite::Database& database = database_.value();
  std::int64_t last = 0;
  std::string previous;
  guard::StateDigest digest;
  {
    os::sqlite::Statement head =
        TRY(database.query("SELECT seq, hash, state FROM checkpoints ORDER BY seq DESC LIMIT 1"));
    const bool found = TRY(head.step());
    if (found) {
      last = head.integer(0);
      previous = head.text(1);
      digest = guard::StateDigest(head.text(2));
    }
  }
  const guard::Event event{last + 1, at.value_or(os::now_seconds()), entry.kind,
                           std::move(entry.data)};
  const std::string stored = json::canonical(event.data);
  const std::string hash =
      guard::chain_hash(previous, event.seq, event.at, name_of(event.kind), stored);
  TRY(database.run("INSERT INTO events VALUES (?, ?, ?, ?, ?)",
                   {event.seq, event.at, name_of(event.kind), stored, hash}));
  TRY(guard::apply(event, *this, digest));
  if (last % checkpoint_interval != 0) {
    TRY(database.run("DELETE FROM checkpoints WHERE seq = ?", {last}));
  }
  TRY(database.run("INSERT INTO checkpoints VALUES (?, ?, ?)", {event.seq, hash, digest.hex()}));
  return event.seq;
}

Status Journal::record(guard::Entry entry) {
  os::sqlite::Transaction transaction = TRY(begin());
  TRY(append(std::move(entry)));
  return transaction.commit();
}

Result<json::Value> Journal::parse(std::string_view stored) const {
  Result<json::Value> value = json::parse(stored);
  if (value) return value;
  return Error{.message = "an entry is damaged",
               .hint =
                   "`babelci guard replay` finds it. Restore the file from a backup, or move "
                   "it aside and run `babelci guard authorize`.",
               .file = path_};
}

Result<json::Value> Journal::get(const std::string& key) {
  if (!database_) return json::Value();
  os::sqlite::Statement row =
      TRY(database_->query("SELECT value FROM records WHERE key = ?", {key}));
  const bool found = TRY(row.step());
  return found ? parse(row.text(0)) : json::Value();
}

Status Journal::put(const std::string& key, const json::Value& value) {
  if (value.is_null()) return database_.value().run("DELETE FROM records WHERE key = ?", {key});
  return database_.value().run("REPLACE INTO records VALUES (?, ?)", {key, json::canonical(value)});
}

Result<std::vector<json::Member>> Journal::scan(const std::string& prefix) {
  std::vector<json::Member> members;
  if (!database_) return members;
  os::sqlite::Statement rows =
      TRY(database_->query("SELECT key, value FROM records WHERE key >= ? AND key < ? ORDER BY key",
                           {prefix, prefix + '\xff'}));
  for (bool more = TRY(rows.step()); more;) {
    json::Value value = TRY(parse(rows.text(1)));
    members.push_back({std::string(rows.text(0).substr(prefix.size())), std::move(value)});
    more = TRY(rows.step());
  }
  return members;
}

Result<std::vector<guard::Event>> Journal::events(std::int64_t count) {
  std::vector<guard::Event> latest;
  if (!database_) return latest;
  os::sqlite::Statement rows = TRY(database_->query(
      "SELECT seq, at, kind, data FROM events ORDER BY seq DESC LIMIT ?", {count}));
  for (bool more = TRY(rows.step()); more;) {
    json::Value data = TRY(parse(rows.text(3)));
    const guard::EventKind kind = TRY(guard::event_kind_named(rows.text(2)));
    latest.push_back({rows.integer(0), rows.integer(1), kind, std::move(data)});
    more = TRY(rows.step());
  }
  std::reverse(latest.begin(), latest.end());
  return latest;
}

}  // namespace babelci::app
