#pragma once

#include "core/os/project.hpp"
#include "guard/notes/revision.hpp"
#include "guard/store/disk.hpp"

/// `babelci setup`, and what the other front ends know of a project's notes.
namespace babelci::setup {

/// Reads a note that is named from the root. A link that leads out of the project is not followed.
notes::ReadFile note_reader(const os::Project& project);

/// A project's notes, and the rules that they give.
struct ProjectNotes {
  explicit ProjectNotes(const os::Project& project);

  notes::Revision revise(json::Value contract) const {
    return notes::revise(std::move(contract), sentences, exemptions, found.unread);
  }

  notes::Notes found;
  std::vector<notes::Compiled> sentences;
  std::vector<notes::Exemption> exemptions;
};

}  // namespace babelci::setup
