#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "box/blame/blame.hpp"
#include "core/report/ci.hpp"
#include "core/report/style.hpp"

namespace babelci::report {

inline constexpr std::string_view blame_schema = "babel-blame/0.1";

struct BlameResult {
  const box::Map& map;
  const std::vector<box::Run>& runs;
  const std::vector<std::string>& unread;  ///< Parts of the traces that were left out.
};

enum class BlameDetail { brief, everything };

std::string blame_text(const BlameResult& result, BlameDetail detail, const Style& style);
json::Value blame_json(const BlameResult& result);
std::vector<Section> blame_sections(const BlameResult& result);

/// One run's verdict as a sentence, not yet escaped for any medium.
std::string blame_headline(const box::Run& run);
/// Why an edge that has this state was not checked.
std::string_view looseness(box::EdgeState state);
/// Whether a run has no break, and no checked value either.
bool is_vacuous(const box::Run& run);

}  // namespace babelci::report
