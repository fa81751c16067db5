#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "babelci/verify.hpp"

namespace babelci::author {

struct BriefSection {
  std::string heading;
  std::vector<std::string> lines;
};

struct BriefInput {
  /// Null when the file could not be read as a handoff.
  const Handoff* handoff = nullptr;
  const Expectation* expectation = nullptr;
  /// Why the handoff is not to be trusted, one sentence each. Empty when it verified.
  std::vector<std::string> problems{};
  /// What other features know that an agent must not miss. They come right after the MUSTs.
  std::vector<BriefSection> urgent{};
  /// The words of constraints that the agent has from its notes, which are left out.
  std::set<std::string, std::less<>> already_read{};
  /// What binds the agent from other projects. They rank with the MUSTs.
  std::vector<BriefSection> enclosing{};
};

struct Brief {
  std::string markdown;
  std::size_t omitted = 0;
  std::size_t omitted_musts = 0;
};

/// The handoff as compact Markdown, most important first. Statements are word for word, each on
/// one line. A budget, in characters, drops the least important lines and says so; that notice
/// is printed even if it alone is over the budget.
Brief brief(const BriefInput& input, std::optional<std::size_t> budget);

/// The lines of the brief's first section.
std::vector<std::string> must_lines(const BriefInput& input);

/// What failed, for BriefInput::problems.
std::vector<std::string> problems_of(const Verification& verification);

}  // namespace babelci::author
