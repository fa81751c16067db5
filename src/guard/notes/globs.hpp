#pragma once

#include "guard/notes/ban.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::notes {

/// The globs for a path that a note in `folder` names. None when it names nothing that a rule could
/// safely cover. A name that is not in that folder is taken to mean any folder below it.
Words globs_for(std::string path, const std::string& folder, const shell::Surroundings& around);

}  // namespace babelci::notes
