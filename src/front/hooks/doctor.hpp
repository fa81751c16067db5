#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"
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

struct HooksOverview {
  std::vector<std::string> lines;  ///< Printable.
  json::Array hosts;               ///< For programs: each that is installed, and whether it works.
};

/// Which hosts' hooks are installed.
HooksOverview hooks_overview(const os::Project& project);

}  // namespace babelci::hooks
