#pragma once

#include <string_view>
#include <vector>

#include "app/command.hpp"

namespace babelci::cli {

/// Commands under one heading of the help.
struct Group {
  std::string_view heading;
  std::vector<const app::Command*> commands;
};

/// Every command, grouped by the question that it answers, the main job first.
std::vector<Group> groups();

}  // namespace babelci::cli
