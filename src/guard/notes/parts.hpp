#pragma once

#include <vector>

#include "guard/notes/ban.hpp"
#include "guard/notes/tokens.hpp"

namespace babelci::notes {

/// A heading or a label that names one part of the project.
struct Part {
  std::vector<Token> label{};
  bool is_heading = false;
};

/// Whether a heading or a label names one part of the project, or some of its branches.
bool names_a_part(Tokens label);

/// Keeps the bans to the part that the label names, if it names one.
void confine(Bans& bans, Tokens label, bool is_heading = false);

}  // namespace babelci::notes
