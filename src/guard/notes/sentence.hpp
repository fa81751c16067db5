#pragma once

#include "guard/notes/lists.hpp"

namespace babelci::notes {

/// What one sentence says.
struct Said {
  Bans bans{};
  bool is_order = false;        ///< It forbids something, whether or not that was understood.
  bool is_conditional = false;  ///< It starts with an "if", or the like.
};

/// `subject` is what the passage is about, for a sentence that only says "it".
Said read_sentence(Tokens tokens, Tokens subject);

/// The paths or commands that a sentence is about, as in "`a.json` is generated".
Tokens subject_of(Tokens tokens);

/// Whether a heading or a label speaks of some occasions only.
bool names_an_occasion(Tokens tokens);

}  // namespace babelci::notes
