#include "core/os/sqlite.hpp"

#include <sqlite3.h>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::os::sqlite {
namespace {

Error failure(sqlite3* connection, const std::string& path) {
  const char* hint = "";
  switch (sqlite3_errcode(connection)) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED: hint = "Another process holds it. Let that one end, then try again."; break;
    case SQLITE_FULL:
    case SQLITE_IOERR: hint = "Check the free space on its disk, then try again."; break;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN: hint = "Check the permissions of the file and its folder."; break;
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT: hint = "Restore it from a backup, or move it aside to start anew."; break;
    default: break;
  }
  return {.message = sqlite3_errmsg(connection), .hint = hint, .file = path};
}

std::string immutable_uri(const std::string& path) {
  std::string uri = "file:";
  for (const char c : path) uri += text::format("%{:02X}", static_cast<unsigned char>(c));
  return uri + "?immutable=1";
}

}  // namespace

void Statement::Finalizer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Status Statement::bind(Parameters parameters) {
  sqlite3_stmt* const statement = statement_.get();
  sqlite3_reset(statement);
  int index = 0;
  for (const Parameter& parameter : parameters) {
    int code = SQLITE_OK;
    if (const auto* const number = std::get_if<std::int64_t>(&parameter)) {
      code = sqlite3_bind_int64(statement, ++index, *number);
    } else if (const auto* const text = std::get_if<std::string_view>(&parameter)) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is a cast.
      const auto copy = SQLITE_TRANSIENT;
      code = sqlite3_bind_text64(statement, ++index, text->empty() ? "" : text->data(),
                                 text->size(), copy, SQLITE_UTF8);
    } else {
      code = sqlite3_bind_null(statement, ++index);
    }
    if (code != SQLITE_OK) return failure(sqlite3_db_handle(statement), path_);
  }
  return {};
}

Result<bool> Statement::step() {
  const int code = sqlite3_step(statement_.get());
  if (code == SQLITE_ROW || code == SQLITE_DONE) return code == SQLITE_ROW;
  return failure(sqlite3_db_handle(statement_.get()), path_);
}

Status Statement::run(Parameters parameters) {
  TRY(bind(parameters));
  for (bool more = true; more;) more = TRY(step());
  return {};
}

int Statement::columns() const { return sqlite3_column_count(statement_.get()); }

std::string_view Statement::name(int column) const {
  const char* const name = sqlite3_column_name(statement_.get(), column);
  return name == nullptr ? "" : name;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Statement::text(int column) const {
  const unsigned char* const bytes = sqlite3_column_text(statement_.get(), column);
  if (bytes == nullptr) return "";
  return {reinterpret_cast<const char*>(bytes),
          static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

Result<Database> Database::open(const std::string& path, Access access, int patience_ms) {
  const bool writes = access == Access::read_write || access == Access::create;
  const bool is_at_rest =
      access == Access::visit && is_absent(path + "-wal") && is_absent(path + "-journal");
  const int flags = (writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY) |
                    (access == Access::create ? SQLITE_OPEN_CREATE : 0) |
                    (is_at_rest ? SQLITE_OPEN_URI : 0) | SQLITE_OPEN_NOMUTEX;
  const std::string name = is_at_rest ? immutable_uri(path) : path;
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
  Database database;
  database.connection_.reset(connection);
  database.path_ = path;
  if (code != SQLITE_OK) return failure(connection, path);
  sqlite3_busy_timeout(connection, patience_ms);
  // Only macOS needs it: see flush_to_disk.
  if (writes) TRY(database.execute("PRAGMA fullfsync = ON"));
  return database;
}

Status Database::execute(const char* sql) {
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) == SQLITE_OK) return {};
  return failure(connection_.get(), path_);
}

Result<Statement> Database::query(std::string_view sql, Parameters parameters) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                         nullptr) != SQLITE_OK) {
    return failure(connection_.get(), path_);
  }
  Statement statement;
  statement.statement_.reset(prepared);
  statement.path_ = path_;
  TRY(statement.bind(parameters));
  return statement;
}

Status Database::run(std::string_view sql, Parameters parameters) {
  return TRY(query(sql)).run(parameters);
}

Result<std::int64_t> Database::integer(std::string_view sql, Parameters parameters) {
  Statement statement = TRY(query(sql, parameters));
  const bool found = TRY(statement.step());
  return found ? statement.integer(0) : 0;
}

Status Database::migrate(std::span<const char* const> steps) {
  const auto newest = static_cast<std::int64_t>(steps.size());
  std::int64_t version = TRY(integer("PRAGMA user_version"));
  if (version == newest) return {};
  Transaction transaction = TRY(Transaction::begin(*this));
  version = TRY(integer("PRAGMA user_version"));  // Another process may have been first.
  if (version < 0 || version > newest) {
    return Error{.message = text::format(
                     "its schema is version {}, and this babelci knows up to {}", version, newest),
                 .hint = "Upgrade babelci. The file was left as it is.",
                 .file = path_};
  }
  for (const char* const step : steps.subspan(static_cast<std::size_t>(version))) {
    TRY(execute(step));
  }
  TRY(execute(text::format("PRAGMA user_version = {}", newest).c_str()));
  return transaction.commit();
}

Result<Transaction> Transaction::begin(Database& database) {
  TRY(database.execute("BEGIN IMMEDIATE"));
  return Transaction(database);
}

Transaction::~Transaction() {
  if (database_ != nullptr) static_cast<void>(database_->execute("ROLLBACK"));
}

Status Transaction::commit() {
  TRY(database_->execute("COMMIT"));
  database_ = nullptr;
  return {};
}

}  // namespace babelci::os::sqlite
