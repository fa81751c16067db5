#pragma once

#include <optional>

#include "guard/notes/ban.hpp"
#include "guard/notes/tokens.hpp"

namespace babelci::notes {

/// Reads what follows a list of forbidden things, to the end of the sentence, and narrows the bans
/// by it. It gives none when any of that might limit them in a way that no rule can express.
Bans under_terms(Bans bans, Tokens rest);

/// Moves past "directly to `main` or master" or "on shared branches", and gives their names.
Words take_branches(Tokens& tokens);

/// The force that an "unless asked" or an "unless necessary" at the start leaves to a ban.
std::optional<Force> proviso_at(Tokens tokens);

/// Whether a remark makes an exception for emergencies, and names no other command for them.
bool excepts_emergencies(Tokens remark);

/// Softens the bans by a remark after them, such as "ask first" or "run it only for a release".
void soften(Bans& bans, Tokens remark);

/// Whether the words after "to", "for" or "when" say no more than `command` itself does.
bool says_nothing_new(Tokens purpose, std::string_view command);

/// Whether a limit on when or where, in these tokens, narrows a ban on `command`.
bool narrows(Tokens tokens, std::string_view command);

}  // namespace babelci::notes
