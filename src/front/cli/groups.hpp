#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/command/command.hpp"

namespace babelci::cli {

/// Commands under one heading of the help.
struct Group {
  std::string_view heading;
  std::vector<const app::Command*> commands;
};

/// Every command, grouped by the question that it answers, the main job first.
std::vector<Group> groups();

/// A word that can follow `babelci`: one command, or a family such as `guard`.
struct Entry {
  std::string_view word;
  std::string_view summary;
  std::vector<const app::Command*> commands;

  bool is_family() const { return commands.front()->name != word; }
};

std::vector<Entry> entries(std::span<const Group> groups);

/// Whether the short help describes it. The others are only named there.
bool is_everyday(const Entry& entry);

std::string_view first_word(const app::Command* command);
std::string_view last_word(const app::Command* command);

}  // namespace babelci::cli
