#pragma once

#include <optional>
#include <string_view>

#include "front/hooks/moments.hpp"
#include "transcript/store/following.hpp"

/// What the checks of a live session's transcript share.
namespace babelci::hooks {

std::optional<transcript::Session> transcript_of(const Occasion& occasion);

/// One of the session's files. It is null when it is absent, damaged or of another version.
json::Value load_record(const SessionStore& store, std::string_view suffix);
Status save_record(const SessionStore& store, std::string_view suffix, json::Object record);

}  // namespace babelci::hooks
