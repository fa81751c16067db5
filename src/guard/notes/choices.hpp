#pragma once

#include "guard/notes/lists.hpp"

/// Bans that follow from what a sentence recommends.
namespace babelci::notes {

/// The command that these tokens say to use, or "".
std::string chosen_in(Tokens tokens);

/// Keeps those bans that hold beyond the choice that the words `before` them make. In "use `gh` for
/// reviews, not `curl`", nothing is said about `curl` elsewhere.
Bans beside_choice(Bans bans, Tokens before);

/// "Only use pnpm", "always run `X` with `--flag`", "commit only when asked", at a clause's start.
Bans read_demand(Tokens clause);

}  // namespace babelci::notes
