#pragma once

#include <string>
#include <vector>

#include "transcript/store/sessions.hpp"

/// OpenCode's SQLite database, which is only ever read.
namespace babelci::transcript {

bool is_database(const std::string& path);

struct StoredSession {
  Session session;
  std::string folder;
};

Result<std::vector<StoredSession>> sessions_in_database(const std::string& path);

Result<const Format*> read_from_database(const Session& session, Listener& listener);

}  // namespace babelci::transcript
