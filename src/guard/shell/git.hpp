#pragma once

#include "guard/shell/options.hpp"

namespace babelci::shell {

/// git's options that come before the subcommand and take a value.
inline constexpr std::string_view git_valued_options =
    "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix";

/// A git command, split at its subcommand.
struct GitCall {
  explicit GitCall(Args arguments);

  /// Where it acts when it is started in `folder`. "" when that is unknown.
  std::string folder_from(const std::string& folder) const;

  std::string verb;
  std::vector<Arg> rest;
  std::vector<Arg> folders;  ///< Each `-C`, in order.
};

/// The folder that a command acts in: where it starts, or where git's `-C` leads.
std::string acting_folder(Args argv, const std::string& folder);

/// The files that pathspecs name, each as a path or as a selection below one. `top` is the top of
/// the working tree.
std::vector<Arg> files_in_pathspecs(Args pathspecs, Selection::Among among, const std::string& top);

}  // namespace babelci::shell
