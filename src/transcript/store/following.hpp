#pragma once

#include <optional>
#include <string_view>

#include "transcript/recall/records.hpp"
#include "transcript/store/sessions.hpp"

/// Reading a session while it goes on, a stretch at a time.
namespace babelci::transcript {

/// For a host whose events name no transcript.
std::optional<Session> session_by_id(std::string_view host, std::string_view id);

/// Whether the transcript still has what was read up to the bookmark.
bool is_valid_in(const Bookmark& bookmark, const Session& session);

/// Streams what follows the bookmark, or only the last `most_bytes` of that, and moves it on. A
/// last line that is still being written stays ahead of it.
Status read_on(const Session& session, Bookmark& bookmark, std::size_t most_bytes,
               Listener& listener);

}  // namespace babelci::transcript
