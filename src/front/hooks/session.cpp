#include "front/hooks/session.hpp"

#include <algorithm>
#include <map>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view session_schema = "babel-session/1";
constexpr std::string_view record_suffix = ".json";
constexpr std::size_t key_size = 16;

Session read_session(const std::string& path) {
  const Result<std::string> bytes = os::read_file(path);
  const Result<json::Value> parsed = json::parse(bytes ? *bytes : "{}");
  if (!parsed || (*parsed)["schema"].text() != session_schema) return {};
  const json::Value& record = *parsed;
  return {.host = text_of(record["host"]),
          .updated_ms = integer_of(record["updated_ms"]),
          .blocks = integer_of(record["blocks"]),
          .settled = is_true(record["settled"]),
          .compaction = text_of(record["compaction"]),
          .briefed = is_true(record["briefed"]),
          .searched = integer_of(record["searched"]),
          .summary = text_of(record["summary"]),
          .announced = text_of(record["announced"])};
}

json::Value session_json(const Session& session) {
  return json::Object{{"schema", session_schema},         {"host", session.host},
                      {"updated_ms", session.updated_ms}, {"blocks", session.blocks},
                      {"settled", session.settled},       {"compaction", session.compaction},
                      {"briefed", session.briefed},       {"searched", session.searched},
                      {"summary", session.summary},       {"announced", session.announced}};
}

std::string sessions_folder(const os::Project* project) {
  if (project != nullptr) return os::Memory(*project).local("sessions");
  return users_state_folder() + "/sessions";
}

/// The names of each session's files, by its key.
std::map<std::string, std::vector<std::string>> files_by_session(const std::string& folder) {
  std::map<std::string, std::vector<std::string>> sessions;
  for (const std::string& name : os::names_in(folder)) {
    if (name.find('.') == key_size) sessions[name.substr(0, key_size)].push_back(name);
  }
  return sessions;
}

/// An id is any text that the host likes, so only its digest names a file.
std::string key_for(const Host& host, std::string_view id) {
  return crypto::sha256(text::format("{} {}", host.name, id)).hex().substr(0, key_size);
}

}  // namespace

std::string users_state_folder() {
  const std::string home = os::environment("HOME").value_or("/nonexistent");
  return os::environment("XDG_STATE_HOME").value_or(home + "/.local/state") + "/babelci";
}

SessionStore::SessionStore(const os::Project* project, const Host& host, std::string_view id)
    : SessionStore(project, host, Key{key_for(host, id)}) {}

SessionStore::SessionStore(const os::Project* project, const Host& host, Key key)
    : project_(project),
      host_(host),
      key_(std::move(key.digits)),
      folder_(sessions_folder(project)),
      stem_(os::join(folder_, key_)) {
  if (project != nullptr && !os::exists(file(record_suffix))) adopt_released_state();
}

/// Release 0.3.0 kept sessions in the working tree, with the start's commit in the record.
void SessionStore::adopt_released_state() const {
  const std::string old = project_->file("state/sessions/" + key_);
  constexpr std::pair<std::string_view, std::string_view> moves[] = {
      {".handoff.json", ".handoff.json"}, {".json", ".start.json"}, {".json", ".json"}};
  if (!os::exists(old + ".json")) return;
  for (const auto& [from, to] : moves) {
    const Result<std::string> bytes = os::read_file(old + std::string(from));
    if (bytes && !write(to, *bytes)) return;
  }
}

Session SessionStore::load() const { return read_session(file(record_suffix)); }

Status SessionStore::write(std::string_view suffix, std::string_view bytes) const {
  if (!os::is_folder(folder_)) {
    if (project_ != nullptr) TRY(os::Memory(*project_).create());
    TRY(os::make_private_folder(folder_));
  }
  return os::write_atomically(file(suffix), bytes, {.mode = 0600, .flush = false});
}

Status SessionStore::save(Session& session) const {
  constexpr std::int64_t precision_ms = 10'000;
  const std::int64_t now = os::now_ns() / 1'000'000;
  if (std::abs(now - session.updated_ms) < precision_ms && session == load()) return {};
  const bool is_new = session.updated_ms == 0;
  session.host = host_.name;
  session.updated_ms = now;
  TRY(write(record_suffix, json::pretty(session_json(session))));
  return is_new ? prune() : Status();
}

Status SessionStore::prune() const {
  const auto sessions = files_by_session(folder_);
  if (sessions.size() <= sessions_kept) return {};
  std::vector<std::pair<std::int64_t, std::string>> by_age;
  by_age.reserve(sessions.size());
  for (const auto& [key, names] : sessions)
    by_age.emplace_back(read_session(os::join(folder_, key + ".json")).updated_ms, key);
  std::sort(by_age.rbegin(), by_age.rend());
  for (std::size_t i = sessions_kept; i < by_age.size(); ++i) {
    for (const std::string& name : sessions.at(by_age[i].second))
      TRY(os::remove_file(os::join(folder_, name)));
  }
  return {};
}

std::optional<SessionStore> SessionStore::latest() const {
  std::pair<std::int64_t, std::string> best;
  for (const auto& [key, names] : files_by_session(folder_)) {
    const Session session = read_session(os::join(folder_, key + ".json"));
    if (session.host == host_.name) best = std::max(best, std::pair(session.updated_ms, key));
  }
  if (best.second.empty()) return std::nullopt;
  return SessionStore(project_, host_, Key{best.second});
}

std::optional<std::int64_t> last_heard(const os::Project& project, const Host& host) {
  const std::optional<SessionStore> latest = SessionStore(&project, host, "").latest();
  return latest ? std::optional(latest->load().updated_ms / 1000) : std::nullopt;
}

}  // namespace babelci::hooks
