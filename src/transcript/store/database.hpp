#pragma once

#include <string>
#include <vector>

#include "transcript/recall/records.hpp"
#include "transcript/store/sessions.hpp"

/// OpenCode's SQLite database, which is only ever read.
namespace babelci::transcript {

bool is_database(const std::string& path);

struct StoredSession {
  Session session;
  std::string folder;
};

Result<std::vector<StoredSession>> sessions_in_database(const std::string& path);

/// Streams the messages from the bookmark's on. That one is read again, since it may have grown.
Status read_from_database(const Session& session, Bookmark& bookmark, Listener& listener);

}  // namespace babelci::transcript
