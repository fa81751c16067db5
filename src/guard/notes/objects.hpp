#pragma once

#include "guard/notes/lists.hpp"

namespace babelci::notes {

/// The bans on the command, path or piece of code at the start of `tokens`, which then move past it
/// and the words that go with it: "anything under the `db/` folder".
Bans take_object(Tokens& tokens, const Verbs& verbs);

}  // namespace babelci::notes
