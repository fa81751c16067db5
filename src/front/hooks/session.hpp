#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/os/descriptor.hpp"
#include "front/hosts/host.hpp"

/// What one hook leaves for the next, in `.babel/state/sessions/`.
namespace babelci::hooks {

inline constexpr std::size_t sessions_kept = 50;

struct Session {
  std::string host{};
  std::int64_t updated_ms = 0;  ///< 0 until it is first saved.
  /// When the baseline was taken, in seconds, and where git stood then.
  std::int64_t began = 0;
  std::string commit{};
  std::string branch{};
  std::int64_t blocks = 0;  ///< Stops blocked in a row.
  bool settled = false;     ///< The last stop was clean, and no prompt has come since.
  /// The trigger of a compaction that the brief has yet to follow, or "".
  std::string compaction{};
};

/// One session's two files: its record, and its copy of the handoff as it stood at the start.
class SessionStore {
 public:
  SessionStore(const os::Project& project, const Host& host, std::string_view id);

  /// A record that is absent, damaged or of a later version reads as a new session.
  Session load() const;
  /// Saving a new session removes the longest unused beyond `sessions_kept`.
  Status save(Session& session) const;

  /// Copies the handoff, if it can be read as one, and saves the session.
  Status take_baseline(Session& session) const;
  bool has_baseline() const;
  std::string baseline_path() const;

 private:
  const os::Project& project_;
  std::string_view host_;
  std::string stem_;
};

/// The folder, created if need be.
Result<std::string> sessions_folder(const os::Project& project);

/// When the host's latest session was last heard from, in seconds.
std::optional<std::int64_t> last_heard(const os::Project& project, const Host& host);

}  // namespace babelci::hooks
