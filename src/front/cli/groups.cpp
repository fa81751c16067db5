#include "front/cli/groups.hpp"

#include <algorithm>

#include "core/command/catalog.hpp"

namespace babelci::cli {
namespace {

/// By Topic.
constexpr std::string_view headings[] = {"What did the session lose or make up?",
                                         "What survived the handoff?",
                                         "May the agent do this?",
                                         "How sure was it, really?",
                                         "Which part broke?",
                                         "Finding your way"};

std::string_view family_summary(std::string_view word) {
  constexpr std::pair<std::string_view, std::string_view> summaries[] = {
      {"add", "Record a constraint, a decision, a question, a fact or a file"},
      {"guard", "Check an agent's actions against the owner's rulebook"},
      {"hook", "Run the checks from inside a coding agent's host"},
      {"envelope", "Say how sure each claim is, and find those that hardened on the way"},
      {"box", "Trace a wrong result to the one part that broke its contract"},
  };
  for (const auto& [family, summary] : summaries) {
    if (family == word) return summary;
  }
  return "One of these commands";
}

}  // namespace

std::vector<Group> groups() {
  std::vector<Group> all;
  for (const std::string_view heading : headings) all.push_back({heading, {}});
  for (const app::Listing& listing : app::catalog())
    all[static_cast<std::size_t>(listing.topic)].commands.push_back(listing.command);
  return all;
}

std::vector<Entry> entries(std::span<const Group> groups) {
  std::vector<Entry> all;
  for (const Group& group : groups) {
    for (const app::Command* const command : group.commands) {
      const std::string_view word = first_word(command);
      const auto known = std::find_if(all.begin(), all.end(),
                                      [&](const Entry& entry) { return entry.word == word; });
      if (known != all.end()) {
        known->commands.push_back(command);
      } else {
        all.push_back(
            {word, word == command->name ? command->summary : family_summary(word), {command}});
      }
    }
  }
  return all;
}

bool is_everyday(const Entry& entry) {
  constexpr std::string_view words[] = {"audit", "verify", "check", "init",   "add",   "restore",
                                        "next",  "brief",  "pin",   "retire", "setup", "status"};
  return std::find(std::begin(words), std::end(words), entry.word) != std::end(words);
}

std::string_view first_word(const app::Command* command) {
  return command->name.substr(0, command->name.find(' '));
}

std::string_view last_word(const app::Command* command) {
  return command->name.substr(command->name.find(' ') + 1);
}

}  // namespace babelci::cli
