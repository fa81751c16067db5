#pragma once

#include "core/report/style.hpp"
#include "guard/rules/standing.hpp"

namespace babelci::report {

/// "2 rules and 6 packs".
std::string rulebook_size(std::size_t rules, std::size_t packs);

std::string standing_text(const guard::Standing& standing, const Style& style);
json::Value standing_json(const guard::Standing& standing);

std::string completion_text(const guard::Standing& standing, const Style& style);
json::Value completion_json(const guard::Standing& standing);

/// A few printable lines with counts, without line breaks.
std::vector<std::string> standing_overview(const guard::Standing& standing);
/// What an agent that resumes must know, a printable line each, the most pressing first.
std::vector<std::string> standing_notes(const guard::Standing& standing);
/// For a contract that is in force without being authorized: what holds, and what to do.
std::string_view footing_text(guard::Footing footing);
std::string_view footing_cure(guard::Footing footing);

/// The most pressing thing to do, as a sentence, or "".
std::string next_step(const guard::Standing& standing);

std::string events_text(const std::vector<guard::Event>& events, const Style& style);
json::Value events_json(const std::vector<guard::Event>& events);

}  // namespace babelci::report
