#pragma once

#include <optional>
#include <string>

#include "babelci/handoff.hpp"

namespace babelci {

/// Many programs write `1.0` back as `1`, and a few do the opposite. If undoing that gives the
/// sealed state digest, this says where, and what to do. The search is bounded, so silence proves
/// nothing.
std::optional<std::string> explain_respelling(const Handoff& handoff);

}  // namespace babelci
