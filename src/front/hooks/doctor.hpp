#pragma once

#include <string>
#include <vector>

#include "core/os/project.hpp"

namespace babelci::hooks {

struct Host;

struct Diagnosis {
  enum class Level { ok, note, problem };

  Level level;
  std::string subject;
  std::string message;  ///< Printable, as is the cure.
  std::string cure{};
};

/// Examines one host, or with none each that is installed, and what the hooks depend on.
std::vector<Diagnosis> diagnose(const os::Project& project, const Host* only);

/// Which hosts' hooks are installed, and whether a constraint waits: a printable line or two.
std::vector<std::string> hooks_overview(const os::Project& project);

}  // namespace babelci::hooks
