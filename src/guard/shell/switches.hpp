#pragma once

#include <map>

#include "guard/shell/reading.hpp"

namespace babelci::shell {

/// Follows `git switch` and its kin through a text, for each repository.
class Switches {
 public:
  explicit Switches(const Surroundings& surroundings) : surroundings_(surroundings) {}

  /// Takes note of a command that has run in the folder.
  void follow(Args argv, const std::string& folder);
  /// As `Step::branch` has it.
  std::optional<std::string> branch_for(Args argv, const std::string& folder) const;
  /// The branch that the folder is on by now, or "".
  std::string current(const std::string& folder) const;

 private:
  struct Position {
    std::string branch;
    std::optional<std::string> previous;  ///< Empty for the branch that the text started on.
  };

  std::string repository_of(const std::string& folder) const;
  std::optional<std::string> destination(Args argv, const std::string& folder) const;

  const Surroundings& surroundings_;
  std::map<std::string, Position> positions_;
};

}  // namespace babelci::shell
