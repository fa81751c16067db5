#pragma once

#include "guard/notes/ban.hpp"
#include "guard/notes/tokens.hpp"

namespace babelci::notes {

/// Whether a heading or a label names one part of the project, or some of its branches.
bool names_a_part(Tokens label);

/// Keeps the bans to the part that the label names, if it names one.
void confine(Bans& bans, Tokens label);

}  // namespace babelci::notes
