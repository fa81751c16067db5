#pragma once

#include "core/command/command.hpp"
#include "core/os/project.hpp"
#include "front/hosts/host.hpp"

namespace babelci::setup {

extern const app::Command command;

using Hosts = std::vector<const hooks::Host*>;

inline constexpr std::string_view spare_step =
    "keep a copy of this program in your home folder, for the hooks to start";

/// What the user asked for.
struct Request {
  const app::Arguments& arguments;
  os::Console& console;
  Hosts named;  ///< With `--host`.
};

Result<app::Exit> set_up_project(const os::Project& project, const Request& request);
Result<app::Exit> undo_project(const os::Project& project, const Request& request);
Result<app::Exit> set_up_user(const Request& request);
Result<app::Exit> undo_user(const Request& request);

/// "Claude Code and Codex".
std::string titles_of(const Hosts& hosts);

}  // namespace babelci::setup
