#pragma once

#include <string>
#include <string_view>

/// Checkpoint ids count up, so that history can tell steps that were skipped from a replay.
namespace babelci::author {

/// `cp-7` gives `cp-8`, `cp-09` gives `cp-10`, and `alpha` gives `alpha-2`.
std::string next_checkpoint(std::string_view id);

/// Whether counting on from `earlier` reaches `later`.
bool counts_on(std::string_view earlier, std::string_view later);

}  // namespace babelci::author
