#pragma once

#include <string>
#include <string_view>

#include "box/blame/map.hpp"

/// Modules that record calls to the map's boxes, through the OpenTelemetry API.
namespace babelci::box {

inline constexpr std::string_view javascript_banner =
    "// Written by `babelci box gen js`. Change the box map, then run that again.\n";

Result<std::string> javascript_wrappers(const Map& map);
/// The types of that module, and of each box's values as its contract gives them.
std::string typescript_declarations(const Map& map);
Result<std::string> python_wrappers(const Map& map);

}  // namespace babelci::box
