#pragma once

#include <span>
#include <string>

#include "core/report/style.hpp"
#include "front/cli/groups.hpp"

namespace babelci::cli {

/// `babelci diff OLD NEW [options]`.
std::string usage_line(const app::Command& command);
/// `--expect FILE`, `-v, --verbose` or `FILE...`.
std::string label_of(const app::Parameter& parameter);
/// The parameter's help, with its choices.
std::string help_of(const app::Parameter& parameter);

/// `babelci --help`: the everyday commands.
std::string short_help(std::span<const Group> groups, const report::Style& style);
/// `babelci --help --all`.
std::string full_help(std::span<const Group> groups, const report::Style& style);
/// For a word such as `guard`, which leads several commands.
std::string family_help(app::Commands family, const report::Style& style);
std::string command_help(const app::Command& command, const report::Style& style);

}  // namespace babelci::cli
