#pragma once

#include "core/os/memory.hpp"

/// The undoing that the latest stop has asked for. The rule that was broken must not forbid it.
namespace babelci::app {

struct Cure {
  std::string file;
  bool removes = false;  ///< Otherwise git restores it.
};

/// Replaces the earlier ones.
Status allow_cures(const os::Memory& memory, const std::vector<Cure>& cures);

std::string cures_file(const os::Memory& memory);
bool is_allowed_cure(const std::string& cures_file, const Cure& cure);

}  // namespace babelci::app
