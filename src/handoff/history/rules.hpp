#pragma once

#include <span>

#include "babelci/diff.hpp"

namespace babelci::history {

/// The rules that `check` and `log` add to those of diff. SAFE ones are shown as notes.
std::span<const DiffRule> gate_rules();

/// Throws for an id that the table lacks.
const DiffRule* gate_rule(std::string_view id);

}  // namespace babelci::history
