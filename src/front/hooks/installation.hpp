#pragma once

#include "core/command/input.hpp"
#include "front/hosts/host.hpp"

/// The files that `hook install` writes.
namespace babelci::hooks {

/// The project, or the current folder when there is none yet.
Result<os::Project> installation_site();

/// What `hook install` would put into an empty project.
Result<std::string> fresh_wiring(const Host& host);

/// A file that babelci writes whole: a skill, or a plugin.
enum class OwnFile { absent, current, outdated, users_own };
OwnFile skill_state(const os::Project& project, const Host& host);

struct Wired {
  bool is_mentioned = false;  ///< Also true of a file that names our command but cannot be parsed.
  std::optional<Error> damage{};
  /// The program that each hook starts. "" for a command of the user's own making.
  std::vector<std::string> programs{};
  /// The events that do not reach babelci exactly once, whatever the tool.
  std::vector<std::string_view> faulty_events{};
  bool is_outdated = false;
};

Wired wired(const os::Project& project, const Host& host);
bool is_wired(const os::Project& project, const Host& host, const Subscription& subscription);

struct FileChange {
  std::string file;
  std::string_view action;  ///< "written", "removed", "unchanged", or "kept" for the user's own.
};

/// Whether `install` has nothing to do. An Error where it would give one.
Result<bool> is_installed(const os::Project& project, const Host& host);
/// Removes a settings file that holds `{}`.
Status remove_if_blank(const os::Project& project, const Host& host);

/// Keeps the spare copy of this program, and tells the user how that went.
std::string keep_program();

/// A settings file that cannot be read is an Error, and then nothing is written.
Result<std::vector<FileChange>> install(const os::Project& project, const Host& host);
Result<std::vector<FileChange>> uninstall(const os::Project& project, const Host& host);

}  // namespace babelci::hooks
