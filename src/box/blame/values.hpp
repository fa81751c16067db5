#pragma once

#include <optional>
#include <string>

#include "box/blame/map.hpp"
#include "box/trace/span.hpp"

/// From what a span recorded to the value that a contract judges.
namespace babelci::box {

/// The JSON that a text spells, or else the text itself.
json::Value recorded_value(const std::string& text);

/// Empty when nothing was recorded, or the source leads to nothing.
std::optional<json::Value> value_of(const trace::Recorded& recorded, const ValueSource& source,
                                    const trace::Span& span);

/// Whether a value is LangGraph's command to resume a paused run, which is no input of the graph's.
bool is_resumption(const json::Value& value);

}  // namespace babelci::box
