#pragma once

#include "guard/notes/advice.hpp"
#include "guard/notes/ban.hpp"

namespace babelci::notes {

/// A sentence that forbids something.
struct Prohibition {
  std::size_t line;
  std::string text;  ///< With the label that it stands under, if it needs that.
  Bans bans;         ///< None when it was not understood.
};

struct Contents {
  std::vector<Prohibition> prohibitions;
  std::vector<Advice> advice;
};

/// Whether a whole note is meant for some occasions only, as a Cursor rule may be.
enum class Reach : std::uint8_t { always, sometimes };

Contents read_note(std::string_view markdown, Reach reach = Reach::always);

}  // namespace babelci::notes
