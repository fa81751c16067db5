#include "front/hooks/following.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view following_schema = "babel-following/1";

}  // namespace

std::optional<transcript::Session> transcript_of(const Occasion& occasion) {
  const std::string_view path = occasion.event.transcript();
  if (!path.empty()) return transcript::Session{std::string(path)};
  return transcript::session_by_id(occasion.host.name, occasion.event.session());
}

json::Value load_record(const SessionStore& store, std::string_view suffix) {
  const Result<std::string> bytes = os::read_file(store.file(suffix));
  if (!bytes) return {};
  Result<json::Value> record = json::parse(*bytes);
  return record && (*record)["schema"].text() == following_schema ? *std::move(record)
                                                                  : json::Value();
}

Status save_record(const SessionStore& store, std::string_view suffix, json::Object record) {
  record.append("schema", following_schema);
  TRY(store.write(suffix, json::compact(std::move(record))));
  // A session's files are pruned by the age of its own record, which there may not be yet.
  Session session = store.load();
  return session.updated_ms == 0 ? store.save(session) : Status();
}

}  // namespace babelci::hooks
