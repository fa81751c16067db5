#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/audience.hpp"
#include "core/command/command.hpp"

/// What the products need to know of the whole program. The front end supplies it from its tables.
namespace babelci::app {

/// The headings of the help.
enum class Topic : std::uint8_t { session, handoff, guard, envelope, box, general };

struct Listing {
  const Command* command;
  Topic topic;
  Audience audience;
  /// The options, separated by spaces, with which the command is the owner's.
  std::string_view owner_options{};
};

/// Every command, in the order of the help. The table is front/cli/catalog.cpp.
std::span<const Listing> catalog();

/// Globs for the files that switch a host's hooks on or off. The table is front/hosts/table.cpp.
std::vector<std::string_view> hook_settings();

}  // namespace babelci::app
