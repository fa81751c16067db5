#pragma once

#include "guard/notes/ban.hpp"
#include "guard/notes/tokens.hpp"

namespace babelci::notes {

/// Something that people forbid in plain words, such as "open a pull request".
struct Act {
  Bans bans;
  /// Its verb could share the next verb's object, as in "commit or print secrets".
  bool is_open = false;
};

/// Whether the act follows "no", where it is a noun: "no commits".
enum class Form : std::uint8_t { verb, noun };

/// The act at the start of `tokens`, which then move past it. It has no bans if none is there.
Act take_act(Tokens& tokens, Form form);

/// Whether it is a plain "never commit", which may mean a file that was named before.
bool may_lack_its_object(const Ban& ban);

}  // namespace babelci::notes
