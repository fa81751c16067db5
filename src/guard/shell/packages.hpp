#pragma once

#include "guard/shell/options.hpp"

namespace babelci::shell {

/// The options of npm, pnpm, yarn and bun that take a value.
inline constexpr std::string_view package_valued_options =
    "-C -F --prefix --workspace --registry --filter --cwd --dir --loglevel";

/// Whether `pnpm WORD`, `yarn WORD` or `bun WORD` runs a script or an installed program of that
/// name, as opposed to a command of the package manager's own.
inline bool runs_by_name(std::string_view manager, std::string_view word) {
  constexpr std::string_view own =
      "add audit bin cache config create dedupe dlx env exec fetch help i import info init install "
      "licenses link list ln login logout ls outdated pack patch pm prune publish rebuild remove "
      "rm root run set setup store un uninstall unlink up update upgrade version why workspace "
      "workspaces x";
  return listed("pnpm yarn bun", manager) && !listed(own, word) &&
         !(manager == "bun" && listed("test build", word));
}

}  // namespace babelci::shell
