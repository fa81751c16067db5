#pragma once

#include "guard/notes/tokens.hpp"

namespace babelci::notes {

/// Something that the notes would have the agent do, and that no rule of theirs may stop.
struct Advice {
  enum class Kind : std::uint8_t {
    shown,   ///< A command in a list or a sample. One that is also forbidden by name is for people.
    told,    ///< A command after "run" or "use".
    script,  ///< A package's script that is to be run, though no program is named for it.
    edit,    ///< A path after "edit" or "update".
  };
  Kind kind;
  std::string text;
  std::size_t line = 0;
  bool is_for_emergency = false;
};

/// `is_reproach`: something has been forbidden, and a command now counts only after "use" or "run".
std::vector<Advice> advice_in(Tokens sentence, bool is_reproach);

/// Whether the last cell or aside only says that something is not to be done: "(not recommended)".
bool ends_in_verdict(Tokens tokens);

/// Whether a sentence leads to commands that are to be run: "Before each commit, run:".
bool tells_to_run(Tokens sentence);

}  // namespace babelci::notes
