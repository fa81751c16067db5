#pragma once

#include "handoff/commands/author/editing.hpp"

namespace babelci::app {

inline constexpr const char* receipt_note =
    "Neither receipt covers the merged handoff. Run `babelci attest` again.";

/// What `merge` is about to write to one project.
struct MergedProject {
  os::Project project;
  std::vector<os::FileEdit> files{};
  Edited edited{};
};

/// Each file was merged by itself, so they may disagree. Only the owner ends a pin, so this puts
/// back what is pinned, whichever side was preferred. It also removes a receipt for another
/// handoff.
Status reconcile(MergedProject& merged);

}  // namespace babelci::app
