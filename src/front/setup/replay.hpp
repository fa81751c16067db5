#pragma once

#include <map>

#include "core/os/console.hpp"
#include "core/os/project.hpp"
#include "guard/notes/revision.hpp"

namespace babelci::setup {

struct Tally {
  std::size_t calls = 0;
  std::string example{};  ///< One of them, printable and without values that could be secret.
};

/// What the proposed rules would have done in past sessions.
struct Replay {
  std::size_t sessions = 0;
  std::size_t calls = 0;
  bool is_partial = false;  ///< Only the newest were read.
  /// By a rule's id or a pack's name. For a pack, only the calls that it would have stopped.
  std::map<std::string, Tally, std::less<>> tallies{};
};

/// Judges the calls of the project's past sessions, or with no project those of every one. Nothing
/// is run. A session that cannot be read is passed over.
Replay replay(const os::Project* project, std::span<const notes::Change> changes,
              os::Console& console);

}  // namespace babelci::setup
