#pragma once

#include "guard/rules/command_match.hpp"

namespace babelci::guard {

/// In a `branch` list, the branch that the remote's HEAD names.
inline constexpr std::string_view default_branch = "@{default}";

/// A push of several refspecs, as one push for each. Empty for any other step.
std::vector<shell::Step> separate_refspecs(const shell::Step& step);

/// Whether the step acts on a branch that fits one of the globs. To grant, all of them must.
/// With a `file`, it is the branch of that file's repository.
bool acts_on_branch(const std::vector<std::string>& globs, const shell::Step& step,
                    const std::string& file, Purpose purpose, const shell::Surroundings& around);

}  // namespace babelci::guard
