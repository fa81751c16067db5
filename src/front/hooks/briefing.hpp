#pragma once

#include "front/hooks/moments.hpp"

/// The brief as a hook gives it, and when it is due again.
namespace babelci::hooks {

/// The news, then the brief, within the host's cap.
std::string context_with_brief(const Occasion& occasion, const std::string& news);
/// Cuts at a line's end, and says so.
std::string cut_to(std::size_t bytes, std::string text);
bool holds_brief(std::string_view text);

/// Whether the context was compacted since the last call, in a host that sends no event after
/// that. The caller saves the session.
bool take_compaction(const Occasion& occasion, Session& session, Moment moment);
/// Has take_compaction pass over the summaries that the transcript holds by now.
void skip_old_summaries(const Occasion& occasion, Session& session);

/// The brief, if a compaction in the middle of the turn has made it due.
std::string brief_after_compaction(const Occasion& occasion);

}  // namespace babelci::hooks
