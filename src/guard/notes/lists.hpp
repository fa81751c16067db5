#pragma once

#include "guard/notes/acts.hpp"

namespace babelci::notes {

/// What is not to be done with the things that a list names.
struct Verbs {
  bool runs = false;
  bool uses = false;   ///< They are commands or pieces of code, whichever they look like.
  bool calls = false;  ///< As `uses`, but a program alone is one that code would call.
  bool adds = false;
  bool edits = false;
  bool removes = false;
  bool reads = false;
  bool stages = false;

  bool take_paths() const { return edits || removes || reads || stages; }
  bool any() const { return runs || uses || calls || adds || take_paths(); }
  /// Adds the verb at the start of `tokens`, which then move past it.
  bool take(Tokens& tokens);
};

/// How a list of forbidden things was introduced.
struct Order {
  Force force = Force::block;
  Verbs verbs{};  ///< Those that were said before it: "never run:".
  Form form = Form::verb;
  /// What "it" would stand for: the paths or commands that the passage is about.
  Tokens subject{};
  bool is_contrast = false;  ///< After "use `a` instead of b", a sample shows how to use `a`.
};

/// Reads "run `a` or `b` unless asked", with all that follows in the sentence.
Bans read_list(Tokens tokens, const Order& order);

}  // namespace babelci::notes
