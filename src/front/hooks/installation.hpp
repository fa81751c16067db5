#pragma once

#include "core/command/input.hpp"
#include "front/hosts/host.hpp"

/// The files that `hook install` writes.
namespace babelci::hooks {

/// The project, or the current folder when there is none yet.
Result<os::Project> installation_site();

/// The host's settings file. One that is absent or blank reads as `{}`.
Result<app::Source> load_settings(const os::Project& project, const Host& host);

enum class Skill { absent, current, outdated, users_own };
Skill skill_state(const os::Project& project, const Host& host);
std::string_view skill_text();

struct FileChange {
  std::string file;
  std::string_view action;  ///< "written", "removed", "unchanged", or "kept" for the user's own.
};

/// A settings file that cannot be read is an Error, and then nothing is written.
Result<std::vector<FileChange>> install(const os::Project& project, const Host& host);
Result<std::vector<FileChange>> uninstall(const os::Project& project, const Host& host);

}  // namespace babelci::hooks
