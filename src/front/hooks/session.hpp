#pragma once

#include <cstdint>
#include <string>

#include "front/hosts/host.hpp"

/// What one hook leaves for the next. A session's files share a stem, in a folder that is private
/// to the user: `sessions/` in the worktree's memory, or in the user's state folder.
namespace babelci::hooks {

inline constexpr std::size_t sessions_kept = 50;

/// Where state is kept outside any project.
std::string users_state_folder();

struct Session {
  std::string host{};
  std::int64_t updated_ms = 0;  ///< 0 until it is first saved.
  std::int64_t blocks = 0;      ///< Stops blocked in a row.
  bool settled = false;         ///< The last stop was clean, and no prompt has come since.
  /// A compaction that the brief has yet to follow: "manual" for one that surely took place, "auto"
  /// for one that may have, or "".
  std::string compaction{};
  bool briefed = false;  ///< The brief was given in this turn.
  /// How much of the transcript was searched for summaries, and a digest of the last one.
  std::int64_t searched = 0;
  std::string summary{};
  /// A digest of what was last said of the rules from prompts that the handoff lacks.
  std::string announced{};

  bool operator==(const Session&) const = default;
};

class SessionStore {
 public:
  /// `project` may be null.
  SessionStore(const os::Project* project, const Host& host, std::string_view id);

  /// A record that is absent, damaged or of a later version reads as a new session.
  Session load() const;
  /// Saving a new session removes the longest unused beyond `sessions_kept`.
  Status save(Session& session) const;

  /// The path of another file of the session's, such as ".handoff.json". It goes when they do.
  std::string file(std::string_view suffix) const { return stem_ + std::string(suffix); }
  /// Writes such a file for the user alone, and does not wait for the disk.
  Status write(std::string_view suffix, std::string_view bytes) const;

  /// The same session, as another project keeps it.
  SessionStore in(const os::Project& project) const { return {&project, host_, Key{key_}}; }
  /// The host's session that was last heard from here, if there is one.
  std::optional<SessionStore> latest() const;

 private:
  struct Key {
    std::string digits;
  };

  SessionStore(const os::Project* project, const Host& host, Key key);
  void adopt_released_state() const;
  Status prune() const;

  const os::Project* project_;
  const Host& host_;
  std::string key_;
  std::string folder_;
  std::string stem_;
};

/// When the host's latest session was last heard from, in seconds.
std::optional<std::int64_t> last_heard(const os::Project& project, const Host& host);

}  // namespace babelci::hooks
