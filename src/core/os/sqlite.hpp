#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "babelci/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

/// SQLite behind RAII. SQL is always a literal, and users' text only ever a bound parameter.
namespace babelci::os::sqlite {

using Parameter = std::variant<std::nullptr_t, std::int64_t, std::string_view>;
using Parameters = std::initializer_list<Parameter>;

class Statement {
 public:
  /// Starts again with these values, which are copied.
  Status bind(Parameters parameters);
  /// Advances to the next row. False when there is none.
  Result<bool> step();
  /// Binds, then steps to the end.
  Status run(Parameters parameters);

  int columns() const;
  std::string_view name(int column) const;
  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  /// Valid until the next step.
  std::string_view text(int column) const;

 private:
  friend class Database;
  struct Finalizer {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Finalizer> statement_;
  std::string path_;
};

enum class Access {
  read_only,
  /// Read-only, for another program's database: it leaves no file beside one that is not in use.
  visit,
  read_write,
  create,
};

class Database {
 public:
  /// A locked database is waited for, up to `patience_ms` a statement.
  static Result<Database> open(const std::string& path, Access access, int patience_ms = 10'000);

  /// Runs statements that take no parameters.
  Status execute(const char* sql);
  Result<Statement> query(std::string_view sql, Parameters parameters = {});
  Status run(std::string_view sql, Parameters parameters);
  /// The first column of the first row, or 0.
  Result<std::int64_t> integer(std::string_view sql, Parameters parameters = {});

  /// Brings the schema up to date in one transaction. `steps[n]` turns version n into n + 1, and
  /// a released step never changes. A database from a newer release is refused untouched.
  Status migrate(std::span<const char* const> steps);

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
  };
  std::unique_ptr<sqlite3, Closer> connection_;
  std::string path_;
};

/// Holds the write lock from the start, and rolls back unless committed.
class Transaction {
 public:
  static Result<Transaction> begin(Database& database);
  Transaction(Transaction&& other) noexcept : database_(std::exchange(other.database_, nullptr)) {}
  ~Transaction();
  Status commit();

 private:
  explicit Transaction(Database& database) : database_(&database) {}
  Database* database_;
};

}  // namespace babelci::os::sqlite
