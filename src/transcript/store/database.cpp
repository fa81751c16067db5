#include "transcript/store/database.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/sqlite.hpp"
#include "core/text/text.hpp"
#include "transcript/readers/decoder.hpp"

namespace babelci::transcript {
namespace {

namespace sqlite = os::sqlite;

constexpr int patience_ms = 2000;

Result<sqlite::Database> visit_database(const std::string& path) {
  return sqlite::Database::open(path, sqlite::Access::visit, patience_ms);
}

/// Every column by name, since older versions lack some.
json::Value session_row(sqlite::Statement& row) {
  json::Object fields;
  for (int column = 0; column < row.columns(); ++column) {
    if (!row.is_null(column)) fields.append(std::string(row.name(column)), row.text(column));
  }
  return fields;
}

Status read_opening(sqlite::Database& database, const Session& session, Decoder& decoder) {
  sqlite::Statement row = TRY(database.query("SELECT * FROM session WHERE id = ?", {session.id}));
  if (!TRY(row.step())) {
    return Error{.message = text::format("it has no session '{}'", session.id),
                 .hint = "`babelci audit FILE --json` names its sessions.",
                 .file = session.path};
  }
  const json::Value fields = session_row(row);
  const json::Object info{{"directory", fields["directory"].text()},
                          {"parentID", fields["parent_id"]}};
  decoder.add_line(json::compact(json::Object{{"info", info}}), 1);
  return {};
}

}  // namespace

bool is_database(const std::string& path) {
  constexpr std::string_view signature = "SQLite format 3";
  if (!os::regular_file_size(path, os::Links::follow)) return false;
  const Result<os::Descriptor> file = os::open_for_reading(path);
  std::string start;
  return file && os::read_some(file->number(), start, signature.size()) > 0 && start == signature;
}

Result<std::vector<StoredSession>> sessions_in_database(const std::string& path) {
  sqlite::Database database = TRY(visit_database(path));
  if (TRY(database.integer(
          "SELECT count(*) FROM sqlite_master WHERE name IN ('session', 'message', 'part')")) !=
      3) {
    return Error{.message = "it is a database, but not OpenCode's",
                 .hint = "OpenCode's is named opencode.db.",
                 .file = path};
  }
  std::vector<StoredSession> sessions;
  sqlite::Statement rows = TRY(database.query("SELECT * FROM session"));
  while (TRY(rows.step())) {
    const json::Value fields = session_row(rows);
    const json::Number updated_ms{std::string(fields["time_updated"].text())};
    sessions.push_back({{.path = path,
                         .id = std::string(fields["id"].text()),
                         .modified_ms = updated_ms.to_integer().value_or(0),
                         .is_incidental = !fields["parent_id"].is_null()},
                        std::string(fields["directory"].text())});
  }
  return sessions;
}

Status read_from_database(const Session& session, Bookmark& bookmark, Listener& listener) {
  sqlite::Database database = TRY(visit_database(session.path));
  Decoder decoder(listener, &opencode_format);
  TRY(read_opening(database, session, decoder));
  sqlite::Statement messages = TRY(database.query(
      "SELECT id, data FROM message WHERE session_id = ? AND id >= ? ORDER BY time_created, id",
      {session.id, bookmark.sign}));
  sqlite::Statement parts =
      TRY(database.query("SELECT data FROM part WHERE message_id = ? ORDER BY id"));
  for (std::size_t number = std::max<std::size_t>(bookmark.lines, 1);
       !decoder.is_done() && TRY(messages.step()); ++number) {
    std::string record = text::format(R"({{"id": {}, "info": {}, "parts": [null)",
                                      json::compact(messages.text(0)), messages.text(1));
    TRY(parts.bind({messages.text(0)}));
    while (TRY(parts.step())) record.append(",").append(parts.text(0));
    decoder.add_line(record + "]}", number);
    bookmark = {std::string(opencode_format.host), 0, number, std::string(messages.text(0))};
  }
  TRY(decoder.finish());
  return {};
}

}  // namespace babelci::transcript
