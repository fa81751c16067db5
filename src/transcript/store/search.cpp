#include <algorithm>

#include "core/crypto/sha256.hpp"
#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "transcript/model/strings.hpp"
#include "transcript/store/database.hpp"
#include "transcript/store/following.hpp"

namespace babelci::transcript {
namespace {

using Roots = std::vector<std::string>;

Session session_in_file(const std::string& path) {
  return {.path = path,
          .modified_ms = os::modified_ms(path).value_or(0),
          .bytes = os::regular_file_size(path, os::Links::follow).value_or(0)};
}

/// The files below a folder that may be transcripts. Links to folders are not followed.
void gather_files(const std::string& folder, std::vector<Session>& sessions) {
  for (const std::string& name : os::names_in(folder)) {
    const std::string path = os::join(folder, name);
    if (os::is_folder(path)) {
      if (!os::link_target(path) && !is_among(".git node_modules tool-results", name))
        gather_files(path, sessions);
      continue;
    }
    const bool may_be_one = name.ends_with(".jsonl") || name.ends_with(".ndjson") ||
                            name.ends_with(".jsonl.zst") || name.ends_with(".json");
    if (!may_be_one || !os::regular_file_size(path, os::Links::follow)) continue;
    Session& session = sessions.emplace_back(session_in_file(path));
    session.is_incidental = contains(path, "/subagents/");
    session.is_candidate = true;
  }
}

std::vector<Session> files_below(const std::string& folder,
                                 bool (*is_wanted)(std::string_view name)) {
  std::vector<Session> sessions;
  gather_files(folder, sessions);
  std::erase_if(sessions, [&](const Session& one) {
    return !is_wanted(one.path.substr(one.path.rfind('/') + 1));
  });
  return sessions;
}

/// Reads no further than the record that says where a session ran.
class OpeningFinder final : public Listener {
 public:
  void on_opening(const Opening& opening) override {
    folder = opening.folder;
    is_subagent = opening.is_subagent;
    has_ended_ = true;
  }
  void on_call(const Call& /*call*/) override { has_ended_ = true; }
  bool has_enough() const override { return has_ended_; }

  std::string folder;
  bool is_subagent = false;

 private:
  bool has_ended_ = false;
};

/// Adds those that ran below the roots. `otherwise` is the folder of one that does not say.
void add_if_below(std::vector<Session> sessions, const Roots& roots, std::string_view otherwise,
                  Search& search) {
  for (Session& session : sessions) {
    OpeningFinder opening;
    static_cast<void>(read_session(session, opening));  // The full reading reports what is wrong.
    session.is_incidental = session.is_incidental || opening.is_subagent;
    if (is_below(roots, opening.folder.empty() ? otherwise : opening.folder))
      search.sessions.push_back(std::move(session));
  }
}

/// Claude Code's name for a folder has a dash for each UTF-16 unit but letters and digits. Past
/// 200 of them it goes on with a hash.
std::string claude_name_of(std::string_view folder) {
  constexpr std::size_t longest = 200;
  std::string name;
  while (!folder.empty()) {
    const utf8::Decoded next = utf8::decode(folder);
    const bool is_plain = next.code < 0x80 && std::isalnum(static_cast<int>(next.code)) != 0;
    name.append(next.code > 0xFFFF ? 2 : 1, is_plain ? folder.front() : '-');
    folder.remove_prefix(next.size);
  }
  return name.substr(0, longest);
}

void search_claude(const std::string& projects, const Roots& roots, Search& search) {
  for (const std::string& name : os::names_in(projects)) {
    // A name is ambiguous: /a/b-old and /a/b/old have the same. So the records decide.
    bool is_near = roots.empty();
    std::string_view exact_root;
    for (const std::string& root : roots) {
      is_near = is_near || name.starts_with(claude_name_of(root));
      if (name == claude_name_of(root)) exact_root = root;
    }
    if (!is_near) continue;
    std::vector<Session> files = files_below(
        os::join(projects, name), [](std::string_view file) { return file.ends_with(".jsonl"); });
    // A session that was moved with its project still names the old folder.
    add_if_below(std::move(files), exact_root.empty() ? roots : Roots(), {}, search);
  }
}

void search_codex(const std::string& sessions, const Roots& roots, Search& search) {
  const auto is_rollout = [](std::string_view file) { return file.starts_with("rollout-"); };
  add_if_below(files_below(sessions, is_rollout), roots, {}, search);
  add_if_below(files_below(os::join(os::parent_of(sessions), "archived_sessions"), is_rollout),
               roots, {}, search);
}

/// A project's folder has its path in `.project_root`, or the digest of that as its name.
void search_gemini(const std::string& projects, const Roots& roots, Search& search) {
  const Result<std::string> index =
      os::read_file(os::join(os::parent_of(projects), "projects.json"));
  const Result<json::Value> names = index ? json::parse(*index) : json::Value();
  for (const std::string& name : os::names_in(projects)) {
    const std::string project = os::join(projects, name);
    const Result<std::string> marker = os::read_file(os::join(project, ".project_root"));
    std::string folder(marker ? text::trim(*marker) : "");
    for (const std::string& root : roots) {
      const bool is_indexed = names && (*names)["projects"][root].text() == name;
      if (is_indexed || crypto::sha256(root).text().ends_with(":" + name)) folder = root;
    }
    if (!is_below(roots, folder)) continue;
    add_if_below(files_below(os::join(project, "chats"), [](std::string_view) { return true; }),
                 roots, folder, search);
  }
}

void search_copilot(const std::string& states, const Roots& roots, Search& search) {
  for (const std::string& name : os::names_in(states)) {
    const std::string events = os::join(os::join(states, name), "events.jsonl");
    if (!os::regular_file_size(events, os::Links::follow)) continue;
    const Result<std::string> workspace =
        os::read_file(os::join(os::parent_of(events), "workspace.yaml"));
    std::string_view folder;
    for (std::string_view rest = workspace ? *workspace : std::string_view(); !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (line.starts_with("cwd: ")) folder = text::trim(line.substr(line.find(' ')));
    }
    add_if_below({session_in_file(events)}, roots, folder, search);
  }
}

void search_database(const std::string& path, const Roots& roots, Search& search) {
  Result<std::vector<StoredSession>> stored = sessions_in_database(path);
  if (!stored) return search.problems.push_back(stored.error());
  for (StoredSession& one : *stored) {
    if (is_below(roots, one.folder)) search.sessions.push_back(std::move(one.session));
  }
}

void search_opencode(const std::string& data, const Roots& roots, Search& search) {
  for (const std::string& name : os::names_in(data)) {
    if (name.starts_with("opencode") && name.ends_with(".db"))
      search_database(os::join(data, name), roots, search);
  }
}

/// A host keeps its sessions in `below`, under the folder that `variable` names or else `base`.
struct Place {
  std::string_view host;
  const char* variable;
  std::string_view base;  ///< From the home folder.
  std::string_view below;
  void (*search)(const std::string& folder, const Roots& roots, Search& search);
};

constexpr Place places[] = {
    {"claude", "CLAUDE_CONFIG_DIR", "/.claude", "/projects", search_claude},
    {"codex", "CODEX_HOME", "/.codex", "/sessions", search_codex},
    {"gemini", "GEMINI_CLI_HOME", "", "/.gemini/tmp", search_gemini},
    {"copilot", "COPILOT_HOME", "/.copilot", "/session-state", search_copilot},
    {"opencode", "XDG_DATA_HOME", "/.local/share", "/opencode", search_opencode},
};

std::optional<std::string> folder_of(const Place& place) {
  if (const auto moved = os::environment(place.variable)) return *moved + std::string(place.below);
  const std::optional<std::string> home = os::environment("HOME");
  return home ? std::optional(text::format("{}{}{}", *home, place.base, place.below))
              : std::nullopt;
}

void search_path(const std::string& path, Search& search) {
  const std::size_t mark = path.rfind('#');
  if (os::is_folder(path)) {
    gather_files(path, search.sessions);
    search_opencode(path, {}, search);
  } else if (is_database(path)) {
    search_database(path, {}, search);
  } else if (mark != std::string::npos && !os::exists(path) && is_database(path.substr(0, mark))) {
    search.sessions.push_back({path.substr(0, mark), path.substr(mark + 1)});
  } else {
    search.sessions.push_back(session_in_file(path));
  }
}

}  // namespace

bool is_below(const Roots& roots, std::string_view folder) {
  return roots.empty() || std::any_of(roots.begin(), roots.end(), [&](std::string_view root) {
           return folder.starts_with(root) &&
                  (folder.size() == root.size() || folder[root.size()] == '/');
         });
}

Roots project_roots(const std::string& folder) {
  const std::optional<os::Checkout> checkout = os::find_checkout(folder);
  if (!checkout) return {folder};
  Roots roots{checkout->top};
  for (const os::Checkout& other : os::other_worktrees(*checkout)) roots.push_back(other.top);
  return roots;
}

std::optional<Session> session_by_id(std::string_view host, std::string_view id) {
  if (id.empty() || contains(id, "/")) return std::nullopt;
  for (const Place& place : places) {
    const std::optional<std::string> folder = place.host == host ? folder_of(place) : std::nullopt;
    if (!folder) continue;
    if (host == copilot_format.host)
      return Session{text::format("{}/{}/events.jsonl", *folder, id)};
    if (host == opencode_format.host) return Session{*folder + "/opencode.db", std::string(id)};
  }
  return std::nullopt;
}

Search find_sessions(const Roots& roots) {
  Search search;
  for (const Place& place : places) {
    if (const auto folder = folder_of(place))
      place.search(search.looked_in.emplace_back(*folder), roots, search);
  }
  std::stable_sort(
      search.sessions.begin(), search.sessions.end(),
      [](const Session& a, const Session& b) { return a.modified_ms > b.modified_ms; });
  return search;
}

Search sessions_at(const std::vector<std::string>& paths) {
  Search search{.sessions = {}, .looked_in = paths, .problems = {}};
  for (const std::string& path : paths) search_path(path, search);
  return search;
}

}  // namespace babelci::transcript
