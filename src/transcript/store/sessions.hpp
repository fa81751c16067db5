#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "babelci/result.hpp"
#include "transcript/model/past_calls.hpp"
#include "transcript/readers/format.hpp"

/// Finding and reading past sessions. Nothing here writes, and all of it may run on many threads.
namespace babelci::transcript {

struct Session {
  std::string path;
  std::string id{};  ///< Its id in a database. Empty for a file of its own.
  std::int64_t modified_ms = 0;
  std::size_t bytes = 0;
  /// It is a subagent's, and was found beside the sessions that people had.
  bool is_incidental = false;
  /// It was only come upon in a folder, so it may well be no transcript.
  bool is_candidate = false;

  /// `PATH`, or `PATH#ID`. Either can be an operand.
  std::string name() const { return id.empty() ? path : path + "#" + id; }
};

struct Search {
  std::vector<Session> sessions;
  std::vector<std::string> looked_in;
  std::vector<Error> problems;  ///< What could not be searched.
};

/// Whether a folder is in or below one of the roots. With none, any is.
bool is_below(const std::vector<std::string>& roots, std::string_view folder);

/// The top of each working tree of the repository that holds `folder`, or else the folder itself.
std::vector<std::string> project_roots(const std::string& folder);

/// The sessions that ran in or below these absolute folders, in each host's own folders, the newest
/// first. With no folders, every project's.
Search find_sessions(const std::vector<std::string>& roots);

/// The sessions that files, databases and folders hold. `-` is standard input.
Search sessions_at(const std::vector<std::string>& paths);

/// Streams a session's events, and gives its format.
Result<const Format*> read_session(const Session& session, Listener& listener);

/// Streams the calls that ran in a session.
Status for_each_call(const Session& session, const std::function<void(const PastCall&)>& visit);

}  // namespace babelci::transcript
