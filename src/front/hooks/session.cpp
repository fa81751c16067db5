#include "front/hooks/session.hpp"

#include <algorithm>
#include <map>

#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view session_schema = "babel-session/1";
constexpr std::string_view folder_name = "state/sessions";
constexpr const char* record_suffix = ".json";
constexpr const char* baseline_suffix = ".handoff.json";
constexpr std::size_t key_size = 16;

Session read_session(const std::string& path) {
  const Result<std::string> bytes = os::read_file(path);
  const Result<json::Value> parsed = json::parse(bytes ? *bytes : "");
  if (!parsed || (*parsed)["schema"].text() != session_schema) return {};
  const json::Value& record = *parsed;
  return {.host = text_of(record["host"]),
          .updated_ms = integer_of(record["updated_ms"]),
          .began = integer_of(record["began"]),
          .commit = text_of(record["commit"]),
          .branch = text_of(record["branch"]),
          .blocks = integer_of(record["blocks"]),
          .settled = is_true(record["settled"]),
          .compaction = text_of(record["compaction"])};
}

json::Value session_json(const Session& session) {
  return json::Object{
      {"schema", session_schema}, {"host", session.host},       {"updated_ms", session.updated_ms},
      {"began", session.began},   {"commit", session.commit},   {"branch", session.branch},
      {"blocks", session.blocks}, {"settled", session.settled}, {"compaction", session.compaction}};
}

/// Each session that has a file, by its files' common stem.
std::map<std::string, Session> stored_sessions(const os::Project& project) {
  const std::string folder = project.file(folder_name);
  std::map<std::string, Session> sessions;
  for (const std::string& name : os::names_in(folder)) {
    if (name.find('.') != key_size) continue;
    const std::string stem = os::join(folder, name.substr(0, key_size));
    if (!sessions.contains(stem)) sessions[stem] = read_session(stem + record_suffix);
  }
  return sessions;
}

Status prune(const os::Project& project) {
  std::vector<std::pair<std::int64_t, std::string>> by_age;
  for (const auto& [stem, session] : stored_sessions(project))
    by_age.emplace_back(session.updated_ms, stem);
  std::sort(by_age.rbegin(), by_age.rend());
  for (std::size_t i = sessions_kept; i < by_age.size(); ++i) {
    TRY(os::remove_file(by_age[i].second + baseline_suffix));
    TRY(os::remove_file(by_age[i].second + record_suffix));
  }
  return {};
}

}  // namespace

SessionStore::SessionStore(const os::Project& project, const Host& host, std::string_view id)
    : project_(project), host_(host.name) {
  // An id is any text that the host likes, so only its digest names a file.
  const std::string key = crypto::sha256(text::format("{} {}", host.name, id)).hex();
  stem_ = os::join(project.file(folder_name), key.substr(0, key_size));
}

Session SessionStore::load() const { return read_session(stem_ + record_suffix); }

Status SessionStore::save(Session& session) const {
  TRY(sessions_folder(project_));
  const bool is_new = session.updated_ms == 0;
  session.host = host_;
  session.updated_ms = os::now_ns() / 1'000'000;
  TRY(os::write_atomically(stem_ + record_suffix, json::pretty(session_json(session))));
  return is_new ? prune(project_) : Status();
}

Status SessionStore::take_baseline(Session& session) const {
  const Result<app::Source> source = app::load_project_handoff(project_);
  if (!source || !parse_handoff(source->text, Stage::unsealed)) return save(session);
  const std::string head =
      os::Git(project_.root).ask({"rev-parse", "HEAD", "--abbrev-ref", "HEAD"}).value_or("");
  const std::size_t line_break = head.find('\n');
  session.commit = head.substr(0, line_break);
  session.branch = head.substr(line_break + 1);
  session.began = os::now_seconds();
  TRY(save(session));
  return os::write_atomically(baseline_path(), source->text);
}

bool SessionStore::has_baseline() const { return os::exists(baseline_path()); }

std::string SessionStore::baseline_path() const { return stem_ + baseline_suffix; }

Result<std::string> sessions_folder(const os::Project& project) {
  TRY(project.state_folder());
  const std::string folder = project.file(folder_name);
  TRY(os::make_folders(folder));
  return folder;
}

std::optional<std::int64_t> last_heard(const os::Project& project, const Host& host) {
  std::optional<std::int64_t> latest;
  for (const auto& [stem, session] : stored_sessions(project)) {
    if (session.host == host.name) latest = std::max(latest.value_or(0), session.updated_ms / 1000);
  }
  return latest;
}

}  // namespace babelci::hooks
