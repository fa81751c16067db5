#pragma once

#include "guard/shell/reading.hpp"

namespace babelci::shell {

struct PatchedFile {
  std::string path;
  Use use = Use::writes;
  Change change{};
};

/// The files that a patch names, in unified form or between `*** Begin Patch` and its end.
std::vector<PatchedFile> patched_files(std::string_view patch);

Changes one_change(Change change);

}  // namespace babelci::shell
