#pragma once

#include <string>

#include "box/blame/map.hpp"

namespace babelci::box {

/// A JavaScript module that records calls to the map's boxes, through the OpenTelemetry API.
Result<std::string> javascript_wrappers(const Map& map);

}  // namespace babelci::box
