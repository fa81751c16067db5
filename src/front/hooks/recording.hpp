#pragma once

#include "front/hooks/directives.hpp"
#include "front/hooks/moments.hpp"

/// Takes the user's constraints into the handoff, and into the clone's own list of them, from which
/// they come back after git has taken them out.
namespace babelci::hooks {

/// The most that one prompt may bring, and the most that may wait for a repair.
inline constexpr std::size_t directive_limit = 200;

/// For the user and the agent alike.
struct RuleNews {
  std::string events{};    ///< What has just been done.
  std::string standing{};  ///< The rules that still hold and that the handoff lacks.

  /// By which a session knows that it has said `standing` before.
  std::string digest() const;
};

/// Records the directives, and those that waited. A MUST is also pinned. A rule that git has taken
/// out is put back where that cannot get in git's way.
RuleNews keep_prompt_rules(const Occasion& occasion, const std::vector<Directive>& directives);

}  // namespace babelci::hooks
